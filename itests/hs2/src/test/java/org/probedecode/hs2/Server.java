// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.SessionSettings;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.installer.Installer;

/**
 * The release's HiveServer2 in a JVM of its own, on the official jar as the installer leaves it. It
 * listens on loopback only, and ends with this JVM. Users are whoever they say they are.
 */
final class Server {
  static final String ADMIN = "admin";

  /** The rows of {@code sales}. One in a hundred has each {@code item}. */
  static final int ROWS = 100_000;

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Path DROP_IN = Path.of(System.getProperty("dropin.jar")).normalize();
  private static final Path JDBC = Path.of(System.getProperty("jdbc.jar"));
  private static Server shared;

  private final Path home = Path.of(System.getProperty("basedir"), "target/server");
  private final Path log = home.resolve("server.log");
  private final Process process;
  private final ObjectInputStream answers;
  private final Driver driver;
  private final String url;

  private Server() throws Exception {
    assertThat(NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses))
        .as("Tez listens on every interface. Run this through Maven, which isolates the network")
        .allMatch(InetAddress::isLoopbackAddress);
    FileUtils.deleteDirectory(home.toFile());
    Path lib = Files.createDirectories(home.resolve("lib"));
    Path official = Path.of(System.getProperty("stock.jar"));
    Path hiveExec = Files.copy(official, lib.resolve(official.getFileName()));
    Process installer =
        java(DROP_IN.toString(), Installer.class, "install", "--hive-home", home.toString());
    assertThat(installer.waitFor()).as("the installer's status; see %s", log).isZero();
    Path service = lib.resolve("hive-service.jar");
    ServiceJar.write(JDBC, service);

    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    url = "jdbc:hive2://127.0.0.1:" + port;
    String hive =
        String.join(File.pathSeparator, "" + configure(port), "" + hiveExec, "" + service);
    process = java(hive, ServerMain.class);
    answers = new ObjectInputStream(process.getInputStream());
    ClassLoader client =
        new URLClassLoader(new URL[] {JDBC.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    driver =
        (Driver) client.loadClass("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
    usage();
  }

  /** Returns the server, which starts on first use. */
  static synchronized Server get() throws Exception {
    if (shared == null) {
      shared = new Server();
      shared.createTables();
    }
    return shared;
  }

  /** Starts a JVM with this one's class path, and other entries in place of the drop-in jar. */
  private Process java(String hive, Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(tool("java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    Stream<String> others =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !Path.of(entry).normalize().equals(DROP_IN));
    command.addAll(
        List.of(
            // Standard output carries the answers, and so must not get the JVM's warnings.
            "-Xlog:disable",
            "-Xlog:all=warning:stderr",
            "-XX:+DisplayVMOutputToStderr",
            // The default of a real server. With one compiler it is a fifth, which a soak fills.
            "-XX:ReservedCodeCacheSize=240m",
            "-Dprobedecode.jar=" + DROP_IN,
            "-Dderby.system.durability=test",
            "-Dhive.log.dir=" + home,
            "-cp",
            Stream.concat(Stream.of(hive), others).collect(joining(File.pathSeparator)),
            main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Writes hive-site.xml: embedded Hive's settings, and a server's. Returns its folder. */
  private Path configure(int port) throws IOException {
    Properties settings = new Properties();
    for (URL file :
        List.of(
            EmbeddedHive.class.getResource("embedded-hive.properties"),
            Server.class.getResource("server.properties"))) {
      try (InputStream in = file.openStream()) {
        settings.load(in);
      }
    }
    Configuration site = new Configuration(false);
    settings.forEach(
        (key, value) ->
            site.set(
                (String) key,
                ((String) value)
                    .replace("@work@", home.toString())
                    .replace("@port@", "" + port)
                    .replace("@whitelist@", SessionSettings.SWITCHES)));
    Path conf = Files.createDirectories(home.resolve("conf"));
    try (OutputStream out = Files.newOutputStream(conf.resolve("hive-site.xml"))) {
      site.writeXml(out);
    }
    return conf;
  }

  private void createTables() throws Exception {
    try (Client admin = connect(ADMIN)) {
      admin.run("set role admin");
      admin.run(
          """
          create table sales stored as parquet as
          select id, id %% 100 item, concat('note ', id) note
          from (select posexplode(split(space(%d), ' ')) as (id, blank)) numbers"""
              .formatted(ROWS - 1));
      admin.run(
          "create table items stored as parquet as select id item, id % 10 brand from sales where id < 100");
      admin.run("create table damaged like sales");
      admin.run("create view cheap_sales as select id, item from sales where item < 2");
      for (String table : List.of("sales", "items", "damaged")) {
        admin.run("grant select on " + table + " to user analyst");
      }
      admin.run("grant select on cheap_sales to user guest");
    }
    // The footer stays whole, so that the reader fails in the midst of the file.
    byte[] bytes = Files.readAllBytes(home.resolve("warehouse/sales/000000_0"));
    Arrays.fill(bytes, 4, bytes.length / 2, (byte) -1);
    Files.write(home.resolve("warehouse/damaged/000000_0"), bytes);
  }

  /** Opens a connection. The server may take a moment after its start until it accepts one. */
  Client connect(String user) throws Exception {
    Properties login = new Properties();
    login.setProperty("user", user);
    login.setProperty("password", "");
    return new Client(driver.connect(url + "/default;retries=30", login));
  }

  synchronized Usage usage() throws IOException, ClassNotFoundException {
    process.getOutputStream().write('?');
    process.getOutputStream().flush();
    try {
      return (Usage) answers.readObject();
    } catch (EOFException e) {
      throw new IOException("the server has ended:\n" + Files.readString(log), e);
    }
  }

  /** Writes the server's threads, and its live objects by class, into a file beside its log. */
  Path dump(String name) throws IOException, InterruptedException {
    Path file = home.resolve(name);
    for (String command : List.of("Thread.print", "GC.class_histogram")) {
      new ProcessBuilder(tool("jcmd"), "" + process.pid(), command)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile()))
          .start()
          .waitFor();
    }
    return file;
  }

  /** Waits until the server is in some state, and fails if it does not get there. */
  void await(String state, Predicate<Usage> isReached) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (Usage usage = usage(); !isReached.test(usage); usage = usage()) {
      assertThat(Instant.now()).as("%s, but %s", state, usage).isBefore(deadline);
      Thread.sleep(200);
    }
  }
}
