// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.http.client.utils.URLEncodedUtils;

/**
 * One bucket in memory, served on a loopback port with as much of S3's protocol as S3A needs to
 * list, read, write, rename and delete small files. It checks no signature.
 */
public final class LoopbackS3 implements AutoCloseable {
  /** Made up, like the access key. */
  public static final String SECRET_KEY = "made-up-secret-7f3a91";

  private static final String BUCKET = "lake";

  /** A request for the bytes {@code [from, to)} of an object. */
  public record Get(String key, int from, int to) {}

  private record Stored(byte[] bytes, String etag, Instant modified) {}

  private final NavigableMap<String, Stored> objects = new ConcurrentSkipListMap<>();
  private final List<Get> gets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final List<String> heads = new CopyOnWriteArrayList<>();
  private volatile Consumer<Get> beforeResponse = get -> {};
  private volatile Predicate<Get> cut = get -> false;

  public LoopbackS3() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext("/" + BUCKET, this::serve);
    server.setExecutor(threads);
    server.start();
  }

  /** Returns the {@code s3a://} address of a key. */
  public String uri(String key) {
    return "s3a://" + BUCKET + "/" + key;
  }

  /** Returns settings that name endpoint, region and credentials, so that S3A looks up none. */
  public Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://127.0.0.1:" + server.getAddress().getPort(),
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", "dummy",
        "fs.s3a.secret.key", SECRET_KEY,
        "fs.s3a.multiobjectdelete.enable", "false",
        "fs.s3a.retry.interval", "10ms",
        // A cached file system would keep the port of an earlier server.
        "fs.s3a.impl.disable.cache", "true");
  }

  /** Returns a new configuration with {@link #settings}. */
  public Configuration conf() {
    Configuration conf = new Configuration();
    settings().forEach(conf::set);
    return conf;
  }

  public void put(String key, byte[] bytes) {
    String etag = '"' + DigestUtils.md5Hex(bytes) + '"';
    objects.put(key, new Stored(bytes, etag, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
  }

  public Set<String> keys() {
    return objects.keySet();
  }

  /** Returns the reads so far, in the order of their arrival. The caller may clear the list. */
  public List<Get> gets() {
    return gets;
  }

  /** Returns the keys of the HEADs so far. The caller may clear the list. */
  public List<String> heads() {
    return heads;
  }

  /** Has the response to each read wait until {@code action} returns. */
  public void beforeResponse(Consumer<Get> action) {
    beforeResponse = action;
  }

  /** Breaks the connection in the middle of the response to each read that {@code which} picks. */
  public void cutResponses(Predicate<Get> which) {
    cut = which;
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String key = keyOf(exchange.getRequestURI().getPath());
      switch (exchange.getRequestMethod()) {
        case "GET", "HEAD" -> {
          if (key.isEmpty()) {
            list(exchange);
          } else {
            read(exchange, key);
          }
        }
        case "PUT" -> write(exchange, key);
        case "DELETE" -> {
          objects.remove(key);
          exchange.sendResponseHeaders(204, -1);
        }
        default -> sendXml(exchange, 501, "<Error><Code>NotImplemented</Code></Error>");
      }
    }
  }

  private static String keyOf(String path) {
    return path.replaceFirst("^/?" + BUCKET + "/?", "");
  }

  private void read(HttpExchange exchange, String key) throws IOException {
    if (isHead(exchange)) {
      heads.add(key);
    }
    Stored object = objects.get(key);
    if (object == null) {
      sendXml(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
      return;
    }
    int size = object.bytes().length;
    exchange.getResponseHeaders().set("ETag", object.etag());
    exchange
        .getResponseHeaders()
        .set(
            "Last-Modified",
            DateTimeFormatter.RFC_1123_DATE_TIME.format(object.modified().atZone(ZoneOffset.UTC)));
    if (isHead(exchange)) {
      exchange.getResponseHeaders().set("Content-Length", String.valueOf(size));
      exchange.sendResponseHeaders(200, -1);
      return;
    }
    // S3A always asks for one closed range, as in "bytes=0-9".
    String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]");
    Get get =
        new Get(key, Integer.parseInt(range[1]), Math.min(size, Integer.parseInt(range[2]) + 1));
    gets.add(get);
    beforeResponse.accept(get);
    int length = get.to() - get.from();
    exchange
        .getResponseHeaders()
        .set("Content-Range", "bytes %d-%d/%d".formatted(get.from(), get.to() - 1, size));
    exchange.sendResponseHeaders(206, length);
    // The server drops a connection on which less was sent than announced.
    exchange
        .getResponseBody()
        .write(object.bytes(), get.from(), cut.test(get) ? length / 2 : length);
    exchange.getResponseBody().flush();
  }

  private void write(HttpExchange exchange, String key) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    String source = exchange.getRequestHeaders().getFirst("x-amz-copy-source");
    if (source != null) {
      put(key, objects.get(keyOf(URLDecoder.decode(source, UTF_8))).bytes());
      String etag = element("ETag", objects.get(key).etag());
      sendXml(exchange, 200, "<CopyObjectResult>" + etag + "</CopyObjectResult>");
      return;
    }
    boolean chunked = exchange.getRequestHeaders().containsKey("x-amz-decoded-content-length");
    put(key, chunked ? joinChunks(body) : body);
    exchange.getResponseHeaders().set("ETag", objects.get(key).etag());
    exchange.sendResponseHeaders(200, -1);
  }

  /** Decodes aws-chunked: a line that starts with the size in hex, then the bytes and a CRLF. */
  private static byte[] joinChunks(byte[] body) {
    String text = new String(body, ISO_8859_1);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int at = 0, size = -1; size != 0; ) {
      int lineEnd = text.indexOf("\r\n", at);
      size = Integer.parseInt(text.substring(at, lineEnd).split(";")[0], 16);
      joined.write(body, lineEnd + 2, size);
      at = lineEnd + 2 + size + 2;
    }
    return joined.toByteArray();
  }

  /** Answers ListObjectsV2, in one page. */
  private void list(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    URLEncodedUtils.parse(exchange.getRequestURI(), UTF_8)
        .forEach(pair -> query.put(pair.getName(), pair.getValue()));
    String prefix = query.getOrDefault("prefix", "");
    String delimiter = query.getOrDefault("delimiter", "");
    StringBuilder xml = new StringBuilder("<ListBucketResult><IsTruncated>false</IsTruncated>");
    Set<String> folders = new HashSet<>();
    objects
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach(
            (key, object) -> {
              int end = delimiter.isEmpty() ? -1 : key.indexOf(delimiter, prefix.length());
              if (end < 0) {
                xml.append("<Contents>")
                    .append(element("Key", key))
                    .append(element("Size", object.bytes().length))
                    .append(element("ETag", object.etag()))
                    .append(element("LastModified", object.modified()))
                    .append("</Contents>");
              } else if (folders.add(key.substring(0, end))) {
                xml.append("<CommonPrefixes>")
                    .append(element("Prefix", key.substring(0, end) + delimiter))
                    .append("</CommonPrefixes>");
              }
            });
    sendXml(exchange, 200, xml + "</ListBucketResult>");
  }

  private static String element(String name, Object value) {
    return "<" + name + ">" + StringEscapeUtils.escapeXml10(value.toString()) + "</" + name + ">";
  }

  private static boolean isHead(HttpExchange exchange) {
    return exchange.getRequestMethod().equals("HEAD");
  }

  private static void sendXml(HttpExchange exchange, int status, String xml) throws IOException {
    byte[] body = xml.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, isHead(exchange) ? -1 : body.length);
    if (!isHead(exchange)) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
