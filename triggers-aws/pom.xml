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

  <artifactId>triggers-aws</artifactId>
  <description>Triggers for further AWS services, a package each: S3.</description>

  <dependencies>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>cloud-aws</artifactId>
    </dependency>
    <!-- Requests go through the daemon's HTTP client, so the SDK's own stay out. -->
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>s3</artifactId>
      <exclusions>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>netty-nio-client</artifactId>
        </exclusion>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>apache5-client</artifactId>
        </exclusion>
      </exclusions>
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
    <dependency>
      <groupId>org.wiremock</groupId>
      <artifactId>wiremock-standalone</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
