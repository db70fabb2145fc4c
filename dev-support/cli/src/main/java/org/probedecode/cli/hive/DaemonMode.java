// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.hive;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.io.FileMetadataCache;
import org.apache.hadoop.hive.common.io.encoded.MemoryBuffer;
import org.apache.hadoop.hive.common.io.encoded.MemoryBufferOrBuffers;
import org.apache.hadoop.hive.llap.io.api.LlapIo;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.io.LlapCacheOnlyInputFormatInterface;
import org.jspecify.annotations.Nullable;

/**
 * Makes Hive's classes in this JVM take it for an LLAP daemon, until it is closed. They then keep
 * plans by thread and hash tables by query, and inject the caches into input formats.
 */
public final class DaemonMode implements AutoCloseable {
  /** The footer's length and the magic number. */
  private static final int TAIL = 8;

  private final MemoryCache cache;
  private final Map<Object, ByteBuffer> footers = new ConcurrentHashMap<>();
  private final AtomicInteger footerRequests = new AtomicInteger();

  /** Starts with empty caches, whose buffers hold at most so many bytes. */
  public DaemonMode(int maxAllocation) {
    cache = new MemoryCache(maxAllocation);
    ClassLoader loader = getClass().getClassLoader();
    FileMetadataCache metadata =
        (FileMetadataCache)
            Proxy.newProxyInstance(
                loader,
                new Class<?>[] {FileMetadataCache.class},
                (proxy, method, args) -> {
                  throw new UnsupportedOperationException(method.getName());
                });
    Configuration daemonConf = new Configuration();
    Object io =
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {LlapIo.class},
            (proxy, method, args) ->
                switch (method.getName()) {
                  case "initCacheOnlyInputFormat" -> {
                    ((LlapCacheOnlyInputFormatInterface) args[0])
                        .injectCaches(metadata, cache, daemonConf);
                    yield null;
                  }
                  case "getParquetFooterBuffersFromCache" ->
                      footer((Path) args[0], (Configuration) args[1], args[2]);
                  case "usingLowLevelCache" -> true;
                  default -> throw new UnsupportedOperationException(method.getName());
                });
    switchTo(io);
  }

  public MemoryCache cache() {
    return cache;
  }

  /** Returns how often a footer was asked for, whether it was cached or not. */
  public int footerRequests() {
    return footerRequests.get();
  }

  private MemoryBufferOrBuffers footer(Path file, Configuration conf, Object key)
      throws IOException {
    if (!footers.containsKey(key)) {
      footers.put(key, readFooter(file, conf));
    }
    ByteBuffer bytes = footers.get(key);
    // The daemon splits a large footer over several buffers.
    boolean whole = footerRequests.incrementAndGet() % 3 != 0;
    return new MemoryBufferOrBuffers() {
      @Override
      public @Nullable MemoryBuffer getSingleBuffer() {
        return whole ? piece(0, bytes.limit()) : null;
      }

      @Override
      public MemoryBuffer @Nullable [] getMultipleBuffers() {
        return whole ? null : new MemoryBuffer[] {piece(0, 100), piece(100, bytes.limit())};
      }

      private MemoryBuffer piece(int from, int to) {
        return new MemoryCache.Buffer(bytes.slice(from, to - from));
      }
    };
  }

  private static ByteBuffer readFooter(Path file, Configuration conf) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    long end = fs.getFileStatus(file).getLen() - TAIL;
    try (FSDataInputStream in = fs.open(file)) {
      in.seek(end);
      byte[] footer = new byte[Integer.reverseBytes(in.readInt())];
      in.readFully(end - footer.length, footer);
      return ByteBuffer.wrap(footer);
    }
  }

  @Override
  public void close() {
    switchTo(null);
  }

  private static void switchTo(@Nullable Object io) {
    LlapProxy.setDaemon(io != null);
    try {
      FieldUtils.writeStaticField(LlapProxy.class, "io", io, true);
      // The shared input formats hold the injected caches.
      ((Map<?, ?>) FieldUtils.readStaticField(HiveInputFormat.class, "inputFormats", true)).clear();
    } catch (IllegalAccessException e) {
      throw new LinkageError("Hive's statics cannot be reached", e);
    }
  }
}
