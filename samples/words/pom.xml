<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-samples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-sample-words</artifactId>
  <name>Opsmith sample: words</name>

  <profiles>
    <profile>
      <id>run</id>
      <properties>
        <!-- The file to count. By default, the text that comes with the sample. -->
        <text/>
      </properties>
      <build>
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
                    <argument>dev.opsmith.samples.words.Words</argument>
                    <argument>${text}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
