// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.footer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData.EncryptionType;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.probedecode.internal.decode.DecodeException;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.page.ParquetReadException;
import org.probedecode.internal.thrift.Structures;
import org.probedecode.internal.value.Words;

/** Reads footers, and checks what a scan will rely on. */
public final class Footers {
  private static final int MAGIC = 4;

  /** The footer's length and the magic number. */
  private static final int TAIL = 8;

  /** One request of this size holds the footer of most small files. */
  private static final int FIRST_READ = 8 << 10;

  private Footers() {}

  /** Reads the footer of a file, within the default limits. */
  public static ParquetMetadata read(ByteSource source) throws IOException {
    return read(source, FooterLimits.DEFAULT);
  }

  /** Reads the footer of a file. */
  public static ParquetMetadata read(ByteSource source, FooterLimits limits) throws IOException {
    String file = source.name();
    long fileLength = source.length();
    if (fileLength < MAGIC + TAIL) {
      throw new IOException("Cannot read " + file + ": too short for a Parquet file");
    }
    byte[] end = new byte[(int) Math.min(fileLength, FIRST_READ)];
    fetch(source, fileLength - end.length, end, end.length);
    int held = end.length - TAIL;
    int length = Words.getInt(end, held);
    String magic = new String(end, end.length - MAGIC, MAGIC, StandardCharsets.ISO_8859_1);
    if (magic.equals("PARE")) {
      throw new IOException("Cannot read " + file + ": its footer is encrypted");
    }
    if (!magic.equals("PAR1") || length < 0 || length > fileLength - MAGIC - TAIL) {
      throw new IOException("Cannot read " + file + ": truncated, or not a Parquet file");
    }
    if (length > limits.maxBytes()) {
      throw new IOException(
          "Cannot read %s: a footer of %s bytes exceeds the limit of %s"
              .formatted(file, length, limits.maxBytes()));
    }
    if (length <= held) {
      return parse(file, fileLength, ByteBuffer.wrap(end, held - length, length), limits);
    }
    byte[] footer = new byte[length];
    fetch(source, fileLength - TAIL - length, footer, length - held);
    System.arraycopy(end, 0, footer, length - held, held);
    return parse(file, fileLength, ByteBuffer.wrap(footer), limits);
  }

  /** Parses the footer that the remaining bytes of a buffer begin with. */
  public static ParquetMetadata parse(
      String file, long fileLength, ByteBuffer bytes, FooterLimits limits) throws IOException {
    ParquetMetadata footer;
    try {
      FileMetaData thrift = Structures.footer(bytes.duplicate());
      SchemaRepair.apply(thrift, limits.maxDepth());
      footer = new ParquetMetadataConverter().fromParquetMetadata(thrift);
    } catch (IOException | RuntimeException e) {
      String reason = e instanceof DecodeException ? e.getMessage() : "bad footer: " + e;
      throw new IOException("Cannot read " + file + ": " + reason, e);
    }
    MessageType schema = footer.getFileMetaData().getSchema();
    long firstRow = 0;
    for (int i = 0; i < footer.getBlocks().size(); i++) {
      BlockMetaData block = footer.getBlocks().get(i);
      block.setRowIndexOffset(firstRow);
      firstRow += block.getRowCount();
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        try {
          check(block, chunk, schema, fileLength);
        } catch (DecodeException e) {
          throw ParquetReadException.of(file, i, chunk.getPath().toDotString(), e);
        }
      }
    }
    return footer;
  }

  /** Refuses a scan of columns that are encrypted. The other columns of such a file can be read. */
  public static void requirePlaintext(
      String file, ParquetMetadata footer, List<ColumnDescriptor> columns) throws IOException {
    if (footer.getFileMetaData().getEncryptionType() != EncryptionType.PLAINTEXT_FOOTER) {
      return;
    }
    Set<ColumnPath> wanted =
        columns.stream().map(c -> ColumnPath.get(c.getPath())).collect(Collectors.toSet());
    for (BlockMetaData block : footer.getBlocks()) {
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        if (chunk.isEncrypted() && wanted.contains(chunk.getPath())) {
          throw new IOException(
              "Cannot read "
                  + file
                  + ", column "
                  + chunk.getPath().toDotString()
                  + ": it is encrypted");
        }
      }
    }
  }

  private static void fetch(ByteSource source, long offset, byte[] target, int length)
      throws IOException {
    try {
      source.readFully(offset, target, 0, length);
    } catch (IOException e) {
      throw ParquetReadException.ofFooter(source.name(), e);
    }
  }

  /** A wrong row count or first offset would lose rows without any page being read. */
  private static void check(
      BlockMetaData block, ColumnChunkMetaData chunk, MessageType schema, long fileLength) {
    if (chunk.isEncrypted()) {
      return;
    }
    long rows = block.getRowCount();
    long values = chunk.getValueCount();
    if (rows < 0
        || values < rows
        || (values > rows
            && (rows == 0 || schema.getMaxRepetitionLevel(chunk.getPath().toArray()) == 0))) {
      throw new DecodeException("the footer gives it " + values + " values in " + rows + " rows");
    }
    if (rows == 0) {
      return;
    }
    if (block.getPath() != null) {
      throw new DecodeException("its pages are in another file, " + block.getPath());
    }
    if (chunk.getFirstDataPageOffset() < MAGIC
        || chunk.getFirstDataPageOffset() >= fileLength
        || chunk.getTotalSize() <= 0
        || chunk.getTotalSize() > fileLength - chunk.getStartingPos()) {
      throw new DecodeException("the footer places the column chunk outside the file");
    }
  }

  /** Returns a split's row groups: as in stock Hive, those whose first data page it holds. */
  public static List<Integer> rowGroupsIn(ParquetMetadata footer, long start, long length) {
    List<Integer> rowGroups = new ArrayList<>();
    for (int i = 0; i < footer.getBlocks().size(); i++) {
      BlockMetaData block = footer.getBlocks().get(i);
      if (block.getRowCount() > 0) {
        long offset = firstDataPage(block) - start;
        if (offset >= 0 && offset < length) {
          rowGroups.add(i);
        }
      }
    }
    return rowGroups;
  }

  /** Passes over encrypted columns, whose offsets are encrypted too. */
  private static long firstDataPage(BlockMetaData block) {
    for (ColumnChunkMetaData chunk : block.getColumns()) {
      if (!chunk.isEncrypted()) {
        return chunk.getFirstDataPageOffset();
      }
    }
    return 0;
  }
}
