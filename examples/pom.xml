<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.linden</groupId>
    <artifactId>linden-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>linden-examples</artifactId>
  <description>A short program for each feature. Run one with ./dev example NAME.</description>

  <dependencies>
    <dependency>
      <groupId>dev.linden</groupId>
      <artifactId>linden-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
