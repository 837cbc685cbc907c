<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-processor</artifactId>
  <name>Opsmith processor</name>
  <description>Checks annotated methods and generates their stubs, registry and listing.</description>

  <dependencies>
    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>0.23.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- The processor's own jar holds these five, so the published pom leaves them out. -->
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>${commonmark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>${commonmark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>${jsoup.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>${commons-io.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>${auto-service.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
      <version>0.24.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <bundled.package>dev.opsmith.processor.bundled</bundled.package>
    <!-- AutoService claims no annotations, not even its own. -->
    <lint.javac>-Xlint:all,-processing</lint.javac>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.auto.service</groupId>
              <artifactId>auto-service</artifactId>
              <version>${auto-service.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For compile-testing. -->
          <argLine>
            --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
            --add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
          </argLine>
        </configuration>
      </plugin>
      <plugin>
        <!-- Shading replaces the jar, so the next build must not take that one for up to date. -->
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><forceCreation>true</forceCreation></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <!-- For plain javac: the processor with all that it needs. -->
          <execution>
            <id>self-contained</id>
            <goals><goal>shade</goal></goals>
            <configuration>
              <outputFile>${project.build.directory}/opsmith-processor.jar</outputFile>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY</resource>
                  <file>${project.basedir}/src/shade/THIRD-PARTY</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
          <!-- The published jar holds the libraries which users' processor paths do not list. -->
          <execution>
            <id>published</id>
            <goals><goal>shade</goal></goals>
            <configuration>
              <createDependencyReducedPom>true</createDependencyReducedPom>
              <dependencyReducedPomLocation>${project.build.directory}/published-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <includes>
                  <include>org.commonmark:*</include>
                  <include>org.jsoup:*</include>
                  <include>org.ow2.asm:*</include>
                  <include>commons-io:*</include>
                </includes>
              </artifactSet>
              <relocations combine.self="override">
                <relocation>
                  <pattern>org.commonmark.</pattern>
                  <shadedPattern>${bundled.package}.commonmark.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.jsoup.</pattern>
                  <shadedPattern>${bundled.package}.jsoup.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm.</pattern>
                  <shadedPattern>${bundled.package}.asm.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.io.</pattern>
                  <shadedPattern>${bundled.package}.commons.io.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>META-INF/LICENSE.txt</pattern>
                  <shadedPattern>META-INF/LICENSE-commonmark</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <transformers>
                <!-- The plugin drops every module descriptor, and ours still holds. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin><artifactId>maven-javadoc-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
