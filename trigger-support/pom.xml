<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.triggerd</groupId>
    <artifactId>triggerd-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>trigger-support</artifactId>
  <description>What plug-ins share: paging, launch markers, cluster options, pools and conditions.</description>

  <dependencies>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>trigger-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
      <version>0.15.0</version>
    </dependency>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>trigger-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>cloud-simulator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Each service that has pools runs PoolContract. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Its users need the jar to exist even under -Dmaven.test.skip. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
