// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The last bytes of a file on an object store, and its status. One request fetches the footer and
 * with it, at little cost, the page indexes and Bloom filters that writers put before it. Of a file
 * that is worth no second request, it fetches all.
 */
public record FileEnd(FileStatus status, ByteBuffer bytes) {
  /** Bytes on speculation may add this part to the time of the request. */
  private static final int PARTS_OF_A_REQUEST = 4;

  /** Many readers may be open at once, so each takes a small part of what memory is left. */
  private static final int PARTS_OF_ALLOWANCE = 32;

  /** Reads the end of a file, and leaves no stream open. */
  static FileEnd read(Path path, Configuration conf, IoOptions options) throws IOException {
    try (HadoopSource file = HadoopSource.open(path, conf)) {
      byte[] bytes = new byte[length(file, options)];
      file.readFully(file.length() - bytes.length, bytes, 0, bytes.length);
      return new FileEnd(file.status(), ByteBuffer.wrap(bytes));
    }
  }

  /** Returns whether these are all the bytes of the file. */
  public boolean isWhole() {
    return bytes.remaining() == status.getLen();
  }

  /** Returns how many bytes to fetch, which is 0 where a request is cheap. */
  static int length(ByteSource file, IoOptions options) {
    if (!file.storage().isObjectStore()) {
      return 0;
    }
    long worth = file.storage().cost(options).farGap();
    long wanted = file.length() <= worth ? file.length() : worth / PARTS_OF_A_REQUEST;
    return (int) Math.min(wanted, BufferPool.offer(options.bufferBytes()) / PARTS_OF_ALLOWANCE);
  }
}
