<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tokawatch</groupId>
    <artifactId>tokawatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>tokawatch-learn</artifactId>
  <description>From shots to predictors and findings.</description>

  <dependencies>
    <dependency>
      <groupId>org.tokawatch</groupId>
      <artifactId>tokawatch-shots</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.metarank</groupId>
      <artifactId>lightgbm4j</artifactId>
      <version>4.3.0-1</version>
    </dependency>
    <dependency>
      <groupId>de.bwaldvogel</groupId>
      <artifactId>liblinear</artifactId>
      <version>2.44</version>
    </dependency>
    <dependency>
      <groupId>tw.edu.ntu.csie</groupId>
      <artifactId>libsvm</artifactId>
      <version>3.35</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-stat</artifactId>
      <version>5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
