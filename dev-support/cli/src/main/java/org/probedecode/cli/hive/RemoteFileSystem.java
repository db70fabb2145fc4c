// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.hive;

import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options.OpenFileOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.VectoredReadUtils;
import org.apache.hadoop.fs.impl.CombinedFileRange;
import org.apache.hadoop.fs.impl.OpenFileParameters;

/**
 * Local files behind the scheme {@code remote}, with the requests that S3A 3.4.1 would make for
 * them at its defaults. {@code TestS3aModel} compares them with those of the real client.
 *
 * <ul>
 *   <li>A status is a HEAD, and so is an open that brings none. A listing is one request.
 *   <li>A GET runs to the end of the file, so consecutive reads are one request. After the first
 *       backward seek, or under the random policy, it covers one read, and at least 64 KB.
 *   <li>A vectored read merges ranges under 4 KB apart up to 1 MB, and has four in flight.
 * </ul>
 */
public final class RemoteFileSystem extends RawLocalFileSystem {
  /** Set to true, this makes a request wait 30 ms, and a stream carry 80 MB a second. */
  public static final String DELAYS = "fs.remote.delays";

  private static final String SCHEME = "remote";
  private static final String IMPLEMENTATION = "fs." + SCHEME + ".impl";
  private static final long LATENCY_NANOS = 30_000_000;
  private static final double NANOS_PER_BYTE = 1e9 / 80e6;
  private static final int READ_AHEAD_BYTES = 64 << 10;
  private static final int BLOCK_BYTES = 32 << 20;
  private static final int VECTORED_GAP_BYTES = 4 << 10;
  private static final int VECTORED_MERGED_BYTES = 1 << 20;
  private static final int VECTORED_IN_FLIGHT = 4;
  private static final AtomicLong REQUESTS = new AtomicLong();
  private static final AtomicLong OVERLAPPED = new AtomicLong();
  private static final AtomicLong BYTES = new AtomicLong();

  private boolean delays;

  /**
   * What some work has cost.
   *
   * @param overlapped the requests for data that our reader has left to other threads
   */
  public record Traffic(long requests, long overlapped, long bytes) {}

  /** Work that reads files. */
  public interface Work {
    /** Does the work. */
    void run() throws IOException;
  }

  /** Returns the settings under which the scheme is known, and answers at once. */
  public static Map<String, String> withoutDelays() {
    return Map.of(IMPLEMENTATION, RemoteFileSystem.class.getName());
  }

  /** Returns the settings under which the scheme is known, and takes its time. */
  public static Map<String, String> withDelays() {
    return Map.of(IMPLEMENTATION, RemoteFileSystem.class.getName(), DELAYS, "true");
  }

  /** Registers the scheme. */
  public static <C extends Configuration> C register(C conf) {
    conf.set(IMPLEMENTATION, RemoteFileSystem.class.getName());
    return conf;
  }

  /** Returns a local file's path in this file system. */
  public static Path pathOf(java.nio.file.Path file) {
    return new Path(SCHEME, null, file.toAbsolutePath().toString());
  }

  /** Returns all traffic of this JVM so far. */
  public static Traffic traffic() {
    return new Traffic(REQUESTS.get(), OVERLAPPED.get(), BYTES.get());
  }

  /** Runs work and returns its traffic. */
  public static Traffic meter(Work work) throws IOException {
    Traffic before = traffic();
    work.run();
    Traffic after = traffic();
    return new Traffic(
        after.requests - before.requests,
        after.overlapped - before.overlapped,
        after.bytes - before.bytes);
  }

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    delays = conf.getBoolean(DELAYS, false);
  }

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    waitUntil(request());
    return statusOf(pathToFile(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    File[] files = pathToFile(path).listFiles();
    if (files == null) {
      return new FileStatus[] {status};
    }
    Arrays.sort(files);
    FileStatus[] statuses = new FileStatus[files.length];
    for (int i = 0; i < files.length; i++) {
      statuses[i] = statusOf(files[i]);
    }
    return statuses;
  }

  private FileStatus statusOf(File file) throws FileNotFoundException {
    if (!file.exists()) {
      throw new FileNotFoundException(file.toString());
    }
    return new FileStatus(
        file.length(),
        file.isDirectory(),
        1,
        BLOCK_BYTES,
        file.lastModified(),
        pathOf(file.toPath()));
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return new FSDataInputStream(new Input(getFileStatus(path), false));
  }

  @Override
  protected CompletableFuture<FSDataInputStream> openFileWithOptions(
      Path path, OpenFileParameters parameters) throws IOException {
    FileStatus status =
        parameters.getStatus() == null ? getFileStatus(path) : parameters.getStatus();
    String policy = parameters.getOptions().get(OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY);
    boolean random = OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_RANDOM.equals(policy);
    return CompletableFuture.completedFuture(new FSDataInputStream(new Input(status, random)));
  }

  /** Counts a request, and returns the time at which its first byte arrives. */
  private static long request() {
    REQUESTS.incrementAndGet();
    return System.nanoTime() + LATENCY_NANOS;
  }

  private void waitUntil(long nanoTime) throws InterruptedIOException {
    while (delays && System.nanoTime() < nanoTime) {
      LockSupport.parkNanos(nanoTime - System.nanoTime());
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
    }
  }

  private final class Input extends FSInputStream implements StreamCapabilities {
    /** The most that one read returns, which is also what a socket may have buffered. */
    private static final int STEP_BYTES = 1 << 20;

    private final FileChannel channel;
    private final long fileLength;
    private boolean random;
    private long position;

    /** What is left of the open GET, and the time at which its next byte arrives. */
    private long bodyFrom = -1;

    private long bodyTo = -1;
    private long due;

    Input(FileStatus status, boolean random) throws IOException {
      this.channel = FileChannel.open(pathToFile(status.getPath()).toPath());
      this.fileLength = status.getLen();
      this.random = random;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
      if (length == 0 || position >= fileLength) {
        return length == 0 ? 0 : -1;
      }
      random |= position < bodyFrom;
      if (position < bodyFrom || position >= Math.min(bodyTo, bodyFrom + READ_AHEAD_BYTES)) {
        bodyFrom = position;
        bodyTo =
            random
                ? Math.min(fileLength, position + Math.max(READ_AHEAD_BYTES, length))
                : fileLength;
        due = request();
        if (Thread.currentThread().getName().matches("probedecode-(pre)?fetch-.*")) {
          OVERLAPPED.incrementAndGet();
        }
      }
      int count = (int) Math.min(Math.min(length, STEP_BYTES), bodyTo - position);
      due =
          Math.max(due, System.nanoTime() - nanosFor(STEP_BYTES))
              + nanosFor(position + count - bodyFrom);
      fill(position, ByteBuffer.wrap(target, start, count));
      waitUntil(due);
      position += count;
      bodyFrom = position;
      return count;
    }

    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
        throws IOException {
      long[] freeAt = new long[VECTORED_IN_FLIGHT];
      for (CombinedFileRange merged :
          VectoredReadUtils.mergeSortedRanges(
              VectoredReadUtils.sortRangeList(ranges),
              1,
              VECTORED_GAP_BYTES,
              VECTORED_MERGED_BYTES)) {
        REQUESTS.incrementAndGet();
        freeAt[0] += LATENCY_NANOS + nanosFor(merged.getLength());
        Arrays.sort(freeAt);
      }
      long end = System.nanoTime() + freeAt[VECTORED_IN_FLIGHT - 1];
      for (FileRange range : ranges) {
        ByteBuffer buffer = allocate.apply(range.getLength());
        fill(range.getOffset(), buffer.slice(0, range.getLength()));
        range.setData(CompletableFuture.completedFuture(buffer));
      }
      waitUntil(end);
    }

    private long nanosFor(long bytes) {
      return (long) (bytes * NANOS_PER_BYTE);
    }

    private void fill(long offset, ByteBuffer target) throws IOException {
      int length = target.remaining();
      while (target.hasRemaining()) {
        if (channel.read(target, offset + length - target.remaining()) < 0) {
          throw new EOFException();
        }
      }
      BYTES.addAndGet(length);
      statistics.incrementBytesRead(length);
    }

    @Override
    public boolean hasCapability(String capability) {
      return VECTOREDIO.equals(capability);
    }

    @Override
    public void seek(long offset) {
      position = offset;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long offset) {
      return false;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
