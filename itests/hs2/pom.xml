<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.probedecode</groupId>
    <artifactId>probedecode</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>probedecode-hs2</artifactId>
  <description>Tests through JDBC on the release's own HiveServer2.</description>

  <properties>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <profiles>
    <!-- For Hive 4.1.0 only: no other release has published a jar with the server's classes. -->
    <profile>
      <id>cluster</id>
      <properties>
        <maven.test.skip>false</maven.test.skip>
        <jdbc.jar>${project.build.directory}/hive-jdbc-${hive.version}-standalone.jar</jdbc.jar>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.probedecode</groupId>
          <artifactId>probedecode-cli</artifactId>
          <scope>test</scope>
        </dependency>
        <!-- The server asks this which IP stack to bind. The version is Hadoop's. -->
        <dependency>
          <groupId>io.netty</groupId>
          <artifactId>netty-common</artifactId>
          <version>4.1.100.Final</version>
          <scope>test</scope>
        </dependency>
        <!-- The server's class links against this, though its web interface is off. -->
        <dependency>
          <groupId>tomcat</groupId>
          <artifactId>jasper-runtime</artifactId>
          <version>5.5.23</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <!-- Kept off the class path: it has its own copies of Hadoop's and Hive's classes. -->
                <id>jdbc-driver</id>
                <phase>generate-test-resources</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.hive</groupId>
                      <artifactId>hive-jdbc</artifactId>
                      <version>${hive.version}</version>
                      <classifier>standalone</classifier>
                    </artifactItem>
                  </artifactItems>
                  <outputDirectory>${project.build.directory}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <jvm>${project.basedir}/../cluster/loopback/bin/java</jvm>
              <argLine>-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${hive.opens}</argLine>
              <environmentVariables>
                <JAVA_HOME>${java.home}</JAVA_HOME>
              </environmentVariables>
              <systemPropertyVariables>
                <jdbc.jar>${jdbc.jar}</jdbc.jar>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
