<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-samples</artifactId>
  <packaging>pom</packaging>
  <name>Opsmith samples</name>

  <modules>
    <module>words</module>
    <module>layers</module>
    <module>training</module>
    <module>finetuning</module>
    <module>generation</module>
    <module>units</module>
    <module>diagonal</module>
    <module>logging</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The file that a sample reads, if it reads one. By default, the text that comes with it. -->
    <text/>
    <charset>UTF-8</charset>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <configuration>
            <annotationProcessorPaths combine.children="append">
              <path>
                <groupId>dev.opsmith</groupId>
                <artifactId>opsmith-processor</artifactId>
                <version>${project.version}</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <argLine>--add-modules=jdk.incubator.vector</argLine>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The samples that need native code or large downloads. -->
    <profile>
      <id>heavy</id>
      <modules>
        <module>blas</module>
        <module>spark</module>
        <module>kotlin</module>
        <module>search</module>
      </modules>
    </profile>
    <!-- Runs a sample: mvn -q -pl samples/NAME -am -Prun compile -->
    <profile>
      <id>run</id>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <groupId>org.codehaus.mojo</groupId>
              <artifactId>exec-maven-plugin</artifactId>
              <executions>
                <execution>
                  <phase>compile</phase>
                  <goals>
                    <goal>exec</goal>
                  </goals>
                  <configuration>
                    <executable>${java.home}/bin/java</executable>
                    <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                    <arguments>
                      <argument>--add-modules=jdk.incubator.vector</argument>
                      <argument>-classpath</argument>
                      <classpath/>
                      <argument>${sample.main}</argument>
                      <argument>${text}</argument>
                      <argument>${charset}</argument>
                    </arguments>
                  </configuration>
                </execution>
              </executions>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
