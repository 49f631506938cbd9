<?xml version="1.0" encoding="UTF-8"?>
<!-- The class paths of the test stack, one profile each. They conflict with one another and with the
     project's own, so io.rowsmith.dev.stack.Jars resolves each one by itself when it is first needed. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.rowsmith</groupId>
  <artifactId>rowsmith-test-stack</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <includeScope>runtime</includeScope>
    <worker.provides>connect-api,connect-json,connect-runtime,connect-transforms,kafka-clients,slf4j-api</worker.provides>
  </properties>

  <build>
    <plugins>
      <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.9.0</version></plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>broker</id>
      <dependencies>
        <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${part.version}</version></dependency>
        <dependency><groupId>org.apache.logging.log4j</groupId><artifactId>log4j-slf4j-impl</artifactId><version>2.25.5</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>worker3</id>
      <dependencies>
        <dependency><groupId>org.apache.kafka</groupId><artifactId>connect-runtime</artifactId><version>${part.version}</version></dependency>
        <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId><version>1.7.36</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>worker4</id>
      <dependencies>
        <dependency><groupId>org.apache.kafka</groupId><artifactId>connect-runtime</artifactId><version>${part.version}</version></dependency>
        <dependency><groupId>org.apache.logging.log4j</groupId><artifactId>log4j-slf4j-impl</artifactId><version>2.25.5</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>debezium-postgres</id>
      <properties><excludeArtifactIds>${worker.provides}</excludeArtifactIds></properties>
      <dependencies>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connector-postgres</artifactId><version>${part.version}</version></dependency>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connect-plugins</artifactId><version>${part.version}</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>debezium-mariadb</id>
      <properties><excludeArtifactIds>${worker.provides}</excludeArtifactIds></properties>
      <dependencies>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connector-mariadb</artifactId><version>${part.version}</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>debezium-mongodb</id>
      <properties><excludeArtifactIds>${worker.provides}</excludeArtifactIds></properties>
      <dependencies>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connector-mongodb</artifactId><version>${part.version}</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>debezium-jdbc</id>
      <!-- The sink shares Jackson objects with the worker's JsonConverter, so it must use the worker's Jackson. -->
      <properties><excludeArtifactIds>${worker.provides},jackson-core,jackson-databind,jackson-annotations</excludeArtifactIds></properties>
      <dependencies>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connector-jdbc</artifactId><version>${part.version}</version></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
