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

  <artifactId>triggers-dataproc</artifactId>
  <description>Triggers and operators for Dataproc.</description>

  <properties>
    <dataproc.version>4.85.0</dataproc.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>cloud-google</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.api.grpc</groupId>
      <artifactId>proto-google-cloud-dataproc-v1</artifactId>
      <version>${dataproc.version}</version>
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
      <groupId>com.google.cloud</groupId>
      <artifactId>google-cloud-dataproc</artifactId>
      <version>${dataproc.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.triggerd</groupId>
      <artifactId>trigger-support</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
