<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-samples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-sample-generation</artifactId>
  <name>Opsmith sample: generation</name>

  <properties>
    <sample.main>dev.opsmith.samples.generation.Generation</sample.main>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
