<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-benchmarks</artifactId>
  <name>Opsmith benchmarks</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- JMH's processor does not claim its annotations. -->
    <lint.javac>-Xlint:all,-processing</lint.javac>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-processor</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.opsmith</groupId>
              <artifactId>opsmith-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>compare</id>
      <properties>
        <!-- A Python that has PyTorch and NumPy. -->
        <python>python3</python>
        <suites>dispatch,multinomial</suites>
        <opsmith.reference/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <arguments>
                    <argument>-Dpython=${python}</argument>
                    <argument>-Dopsmith.reference=${opsmith.reference}</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.opsmith.benchmarks.SideBySide</argument>
                    <argument>${suites}</argument>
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
