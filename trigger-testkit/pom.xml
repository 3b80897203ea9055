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

  <artifactId>trigger-testkit</artifactId>
  <description>Runs a plug-in on the real engine under a clock that the test steps.</description>

  <dependencies>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>trigger-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>trigger-store</artifactId>
      <!-- The test kit runs on SQLite. -->
      <exclusions>
        <exclusion>
          <groupId>org.postgresql</groupId>
          <artifactId>postgresql</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.flywaydb</groupId>
          <artifactId>flyway-database-postgresql</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.zaxxer</groupId>
          <artifactId>HikariCP</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The later modules wait for this one, so its tests can have both cores. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
