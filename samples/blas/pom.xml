<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-samples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-sample-blas</artifactId>
  <name>Opsmith sample: blas</name>

  <properties>
    <sample.main>dev.opsmith.samples.blas.Demo</sample.main>
    <!-- Or macosx-arm64, windows-x86_64 and so on. -->
    <javacpp.platform>linux-x86_64</javacpp.platform>
    <javacpp.version>1.5.13</javacpp.version>
    <openblas.version>0.3.31-${javacpp.version}</openblas.version>
    <!-- JavaCPP's classes have annotations whose own classes it does not ship. -->
    <lint.javac>-Xlint:all,-classfile</lint.javac>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
      <classifier>${javacpp.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${javacpp.platform}</classifier>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
