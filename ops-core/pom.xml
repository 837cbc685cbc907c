<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opsmith</groupId>
    <artifactId>opsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>opsmith-core</artifactId>
  <name>Opsmith core</name>
  <description>Tensors, dispatch, the built-in operators and the command-line tool.</description>

  <properties>
    <bundled.package>dev.opsmith.bundled</bundled.package>
    <dump.update>false</dump.update>
    <!-- No processor claims picocli's annotations. -->
    <lint.javac>-Xlint:all,-processing</lint.javac>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- It writes the loops of compiled bodies. The published jar holds it. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <!-- Matrix decompositions, and gamma and error functions. The published jar holds what it uses of them. -->
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
      <version>1.3</version>
    </dependency>
    <!-- Only the tool needs these two, and its jar holds them. -->
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>${commons-io.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
      <optional>true</optional>
    </dependency>

    <dependency>
      <groupId>dev.opsmith</groupId>
      <artifactId>opsmith-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>${jsoup.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <version>5.6.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jdt</groupId>
      <artifactId>ecj</artifactId>
      <version>3.46.0</version>
      <scope>test</scope>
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
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- JDK 17 cannot silence its notice about the incubating Vector API, so .ci/run
                   looks for every other warning in this compilation's output. -->
              <failOnWarning>false</failOnWarning>
              <compilerArgs combine.children="append">
                <!-- A "requires" would pass that notice on to every modular user. -->
                <arg>--add-modules=jdk.incubator.vector</arg>
                <!-- EJML has no module descriptor, and is read from the class path until it is relocated. -->
                <arg>--add-reads=dev.opsmith=jdk.incubator.vector,ALL-UNNAMED</arg>
                <arg>-Aopsmith.separatePackages=dev.opsmith.extra</arg>
                <!-- Linking the first string concatenation costs a process about 20 ms. -->
                <arg>-XDstringConcat=inline</arg>
                <arg>-Aopsmith.baseline=${project.basedir}/baseline/operators.json</arg>
                <arg>-Aopsmith.acceptedBreaks=${project.basedir}/baseline/accepted-breaks.txt</arg>
                <arg>-Aopsmith.dump=${project.basedir}/operators.txt</arg>
                <arg>-Aopsmith.updateDump=${dump.update}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
        </configuration>
        <executions>
          <!-- The same tests, and the same recorded draws, on both paths. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector -Dopsmith.threads=3 -Dopsmith.vectorsAfter=0 -Dexpected.vectors=true</argLine>
            </configuration>
          </execution>
          <execution>
            <id>scalar</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-Dopsmith.threads=1 -Dexpected.vectors=false</argLine>
              <groups>kernels</groups>
              <reportNameSuffix>scalar</reportNameSuffix>
            </configuration>
          </execution>
          <!-- An application's own Gson wins over ours, and this is the oldest that we work with. -->
          <execution>
            <id>oldest-gson</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-Dexpected.gson=2.8.9</argLine>
              <groups>json</groups>
              <reportNameSuffix>oldest-gson</reportNameSuffix>
              <classpathDependencyExcludes>com.google.code.gson:gson</classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>com.google.code.gson</groupId>
                  <artifactId>gson</artifactId>
                  <version>2.8.9</version>
                </dependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Otherwise a second build would take the shaded jar for an up-to-date plain one. -->
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><forceCreation>true</forceCreation></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>tool</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/opsmith.jar</outputFile>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.opsmith.cli.Main</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY</resource>
                  <file>${project.basedir}/src/shade/THIRD-PARTY</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
          <!-- The published jar holds the libraries which users' class paths do not list. -->
          <execution>
            <id>published</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>true</createDependencyReducedPom>
              <dependencyReducedPomLocation>${project.build.directory}/published-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <includes>
                  <include>org.ow2.asm:*</include>
                  <include>org.ejml:*</include>
                  <include>org.apache.commons:commons-numbers-*</include>
                </includes>
              </artifactSet>
              <relocations combine.self="override">
                <relocation>
                  <pattern>org.objectweb.asm.</pattern>
                  <shadedPattern>${bundled.package}.asm.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.ejml.</pattern>
                  <shadedPattern>${bundled.package}.ejml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>pabeles.</pattern>
                  <shadedPattern>${bundled.package}.ejml.pabeles.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.numbers.</pattern>
                  <shadedPattern>${bundled.package}.commons.numbers.</shadedPattern>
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
      <plugin>
        <!-- OldGsonIT runs the jars beside the oldest Gson that they support. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals><goal>copy</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>com.google.code.gson</groupId>
                  <artifactId>gson</artifactId>
                  <version>2.8.9</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The *IT tests run real compilers and build tools against the jars. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <excludedGroups>${skipped.tags}</excludedGroups>
          <!-- Shading moves the project's base to where it writes the published pom. -->
          <workingDirectory>${project.basedir}</workingDirectory>
          <forkCount>2</forkCount>
          <!-- The compilers never run long enough to repay C2. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <systemPropertyVariables>
            <build.root>${project.basedir}/..</build.root>
            <build.version>${project.version}</build.version>
            <build.maven>${maven.home}</build.maven>
            <build.repository>${settings.localRepository}</build.repository>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin>
        <!-- If javadoc saw a source that uses the incubating Vector API, it would print a warning that
             JDK 17 cannot silence. So it reads the kernels and the vector loops as class files. -->
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>api-sources</id>
            <phase>package</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <outputDirectory>${project.build.directory}/api-sources</outputDirectory>
              <resources>
                <resource>
                  <directory>${project.basedir}/src/main/java</directory>
                  <includes><include>*.java</include><include>dev/opsmith/*.java</include><include>dev/opsmith/*/*.java</include></includes>
                  <excludes>
                    <exclude>**/loop/*</exclude>
                    <exclude>**/kernel/JitCapabilities.java</exclude>
                    <exclude>**/kernel/VectorCasts.java</exclude>
                    <exclude>**/kernel/VectorFloatLoops.java</exclude>
                  </excludes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourcepath>${project.build.directory}/api-sources;${project.build.directory}/generated-sources/annotations;${project.build.outputDirectory}</sourcepath>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The property names a built checkout of a release, which .ci/build-release makes. -->
    <profile>
      <id>compare-api</id>
      <activation><property><name>opsmith.release</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals><goal>cmp</goal></goals>
                <configuration>
                  <!-- The tool's jar holds the annotations too. -->
                  <oldVersion><file><path>${opsmith.release}/ops-core/target/opsmith.jar</path></file></oldVersion>
                  <newVersion><file><path>${project.build.directory}/opsmith.jar</path></file></newVersion>
                  <parameter>
                    <includes>
                      <include>dev.opsmith</include>
                      <include>dev.opsmith.annotation</include>
                      <include>dev.opsmith.distribution</include>
                      <include>dev.opsmith.extra</include>
                      <include>dev.opsmith.inspect</include>
                      <include>dev.opsmith.io</include>
                      <include>dev.opsmith.kernel</include>
                      <include>dev.opsmith.optim</include>
                      <include>dev.opsmith.program</include>
                      <include>dev.opsmith.result</include>
                      <include>dev.opsmith.schema</include>
                      <include>dev.opsmith.spi</include>
                      <include>dev.opsmith.testing</include>
                    </includes>
                    <!-- japicmp takes a new annotation element for a break, even one with a default. -->
                    <excludes>
                      <exclude>dev.opsmith.annotation.Derivative#complex()</exclude>
                      <exclude>dev.opsmith.annotation.Op#variants()</exclude>
                      <exclude>dev.opsmith.annotation.OpLibrary#part()</exclude>
                      <exclude>dev.opsmith.annotation.Pointwise#mustCompile()</exclude>
                      <exclude>dev.opsmith.spi.LibrarySchemas#formerly()</exclude>
                    </excludes>
                    <includeExclusively>true</includeExclusively>
                    <accessModifier>protected</accessModifier>
                    <onlyModified>true</onlyModified>
                    <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                    <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                  </parameter>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
