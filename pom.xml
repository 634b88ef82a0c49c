<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.kicker</groupId>
  <artifactId>kicker-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Kicker</name>
  <description>An EPICS IOC, client and benchmark suite for the JVM</description>

  <modules>
    <module>protocols</module>
    <module>ioc</module>
    <module>drivers</module>
    <module>services</module>
    <module>hardware-models</module>
    <module>testing</module>
    <module>bench</module>
    <module>cli</module>
    <module>system-tests</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <errorprone.version>2.42.0</errorprone.version>
    <jmh.version>1.37</jmh.version>
    <slf4j.version>2.0.17</slf4j.version>
    <!-- Tests tagged "peers" need programs that Maven cannot install. -Ppeers runs them too. -->
    <!-- Tests tagged "long" take minutes. -Plong runs them, and nothing else. -->
    <excludedTags>peers,long</excludedTags>
    <testTimeout>120 s</testTimeout>
    <!-- -Pcoverage puts JaCoCo's agent here. -->
    <coverageAgent/>
    <!-- Except for "bench", "cli" and "system-tests", the modules are libraries, with Javadoc and a limit on what they bring. -->
    <isProgram>false</isProgram>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.netty</groupId>
        <artifactId>netty-bom</artifactId>
        <version>4.2.21.Final</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-bom</artifactId>
        <version>${slf4j.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.epics</groupId>
        <artifactId>jca</artifactId>
        <version>2.4.9</version>
      </dependency>
      <dependency>
        <groupId>org.phoebus</groupId>
        <artifactId>core-pva</artifactId>
        <version>5.0.2</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <!-- Or each new shape of concatenation generates classes when it first runs, which slows every start. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${moduleName}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/io.netty.versions.properties</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/LICENSE</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/LICENSE.txt</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/NOTICE</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>META-INF/NOTICE.txt</resource>
              </transformer>
            </transformers>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                  <exclude>META-INF/*.SF</exclude>
                  <exclude>META-INF/*.RSA</exclude>
                  <exclude>META-INF/*.DSA</exclude>
                  <exclude>**/module-info.class</exclude>
                  <exclude>META-INF/maven/io.netty/netty-transport-native-epoll/**</exclude>
                </excludes>
              </filter>
            </filters>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <excludedGroups>${excludedTags}</excludedGroups>
            <forkCount>2</forkCount>
            <argLine>@{coverageAgent} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
            <systemPropertyVariables>
              <org.slf4j.simpleLogger.defaultLogLevel>warn</org.slf4j.simpleLogger.defaultLogLevel>
              <!-- Every buffer is tracked, with where it was allocated, and io.kicker.leak.LeakCheck fails on a leak. -->
              <io.netty.leakDetection.level>paranoid</io.netty.leakDetection.level>
              <io.netty.leakDetection.targetRecords>0</io.netty.leakDetection.targetRecords>
              <io.netty.customResourceLeakDetector>io.kicker.leak.RecordingLeakDetector</io.netty.customResourceLeakDetector>
            </systemPropertyVariables>
            <additionalClasspathElements>
              <additionalClasspathElement>${project.basedir}/../protocols/target/test-classes</additionalClasspathElement>
            </additionalClasspathElements>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = ${testTimeout}
                junit.jupiter.extensions.autodetection.enabled = true
                junit.jupiter.extensions.autodetection.include = io.kicker.leak.LeakCheck
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- Formatting, Error Prone, -Xlint and NullAway. The launcher turns them off with -Dquick. -->
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <modules>
        <module>format.xml</module>
      </modules>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <!--
              On javac's processor path, Error Prone takes seconds to load and warm up for each compilation. Here it does
              so once, but cannot find NullAway. So this one checks the tests, and that one the main code.
            -->
            <dependencies>
              <dependency>
                <groupId>org.codehaus.plexus</groupId>
                <artifactId>plexus-compiler-javac-errorprone</artifactId>
                <version>2.15.0</version> <!-- later ones do not load in Maven 3.8 -->
              </dependency>
              <dependency>
                <groupId>com.google.errorprone</groupId>
                <artifactId>error_prone_core</artifactId>
                <version>${errorprone.version}</version>
              </dependency>
            </dependencies>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing,-path</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-sources/.* -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.kicker</arg>
                  </compilerArgs>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>${errorprone.version}</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.14.4</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerId>javac-with-errorprone</compilerId>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The libraries' sources, Javadoc and dependency rules, and in "cli" the archive. -Dquick turns them off too. -->
      <id>distribution</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <id>library-dependencies</id>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <skip>${isProgram}</skip>
                  <rules>
                    <bannedDependencies>
                      <message>A library must not bring this to its users. See docs/libraries.md.</message>
                      <excludes>
                        <exclude>org.xerial</exclude>
                        <exclude>org.postgresql</exclude>
                        <exclude>org.mariadb.jdbc</exclude>
                        <exclude>org.openjdk.jmh</exclude>
                        <exclude>org.jline</exclude>
                        <exclude>info.picocli</exclude>
                        <exclude>org.slf4j:slf4j-simple</exclude>
                        <exclude>ch.qos.logback</exclude>
                        <exclude>org.apache.logging.log4j</exclude>
                        <exclude>org.epics</exclude>
                        <exclude>org.phoebus</exclude>
                      </excludes>
                      <includes combine.children="append">
                        <include>*:*:*:*:test</include>
                      </includes>
                    </bannedDependencies>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <skip>${isProgram}</skip>
              <excludePackageNames>*.internal:*.internal.*:*.shared:*.shared.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <legacyMode>true</legacyMode>
              <detectOfflineLinks>false</detectOfflineLinks>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
              <bottom>Kicker ${project.version}</bottom>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
                <additionalJOption>-J-XX:+UseSerialGC</additionalJOption>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Skipped steps would still download the tests' libraries, which a first ./kicker has no use for. -->
      <id>no-tests</id>
      <activation>
        <property>
          <name>maven.test.skip</name>
          <value>true</value>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The launcher keeps its classes apart. A later build would take them as up to date, and never lint them. -->
      <id>launcher</id>
      <build>
        <directory>${project.basedir}/target/launcher</directory>
      </build>
    </profile>
    <profile>
      <!-- One report on all modules, in system-tests/target/site/jacoco-aggregate. -->
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>0.8.14</version>
            <executions>
              <execution>
                <goals>
                  <goal>prepare-agent</goal>
                </goals>
                <configuration>
                  <propertyName>coverageAgent</propertyName>
                  <includes>io.kicker.*</includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>examples</id>
      <modules>
        <module>examples</module>
      </modules>
    </profile>
    <profile>
      <id>peers</id>
      <properties>
        <excludedTags>long</excludedTags>
      </properties>
    </profile>
    <profile>
      <id>long</id>
      <properties>
        <groups>long</groups>
        <excludedTags/>
        <testTimeout>12 h</testTimeout>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
      </properties>
    </profile>
  </profiles>
</project>
