// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.evidence;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.evidence.Verdict.Belief;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** Judges the evidence of one file for one scan, and reports what goes unused. */
public final class FileEvidence {
  private static final Logger LOG = LoggerFactory.getLogger(FileEvidence.class);

  private final String file;
  private final MessageType schema;
  private final Writer writer;
  private final Logger log;
  private final IdentityHashMap<ColumnChunkMetaData, Set<Evidence>> unused =
      new IdentityHashMap<>();
  private final Set<List<Object>> logged = new HashSet<>();
  private final IdentityHashMap<ColumnChunkMetaData, Verdict> wrongOffsets =
      new IdentityHashMap<>();
  private @Nullable Verdict wrongNullCounts;
  private long unusedCount;
  private boolean warned;

  /** Prepares to judge the file of this name and footer. */
  public FileEvidence(String file, FileMetaData footer, WriterTrust trust) {
    this(file, footer.getSchema(), trust.writer(footer.getCreatedBy()), LOG);
  }

  private FileEvidence(String file, MessageType schema, Writer writer, Logger log) {
    this.file = file;
    this.schema = schema;
    this.writer = writer;
    this.log = log;
  }

  /** Returns a judge of this file and its like that reports nothing, for guesses. */
  public FileEvidence muted() {
    return new FileEvidence(file, schema, writer, NOPLogger.NOP_LOGGER);
  }

  /** Judges evidence, and reports nothing. */
  public Verdict verdict(Evidence kind, ColumnChunkMetaData chunk) {
    Verdict disproved =
        switch (kind) {
          case NULL_COUNTS -> wrongNullCounts;
          case OFFSET_INDEX -> wrongOffsets.get(chunk);
          default -> null;
        };
    return disproved != null
        ? disproved
        : writer.verdict(kind, schema.getColumnDescription(chunk.getPath().toArray()), chunk);
  }

  /** Judges evidence that the chunk has and the scan wants, and reports it if it is refused. */
  public boolean admits(Evidence kind, ColumnChunkMetaData chunk) {
    Verdict verdict = verdict(kind, chunk);
    if (!verdict.isBelieved() && count(kind, chunk) && logged.add(List.of(kind, chunk.getPath()))) {
      log.info(
          "Not using the {} of column {} in {}, written by '{}': {}",
          kind.label(),
          chunk.getPath().toDotString(),
          file,
          writer.createdBy(),
          verdict.reason());
    }
    return verdict.isBelieved();
  }

  /** Reports evidence that is damaged or contradicts its chunk. A file gets one warning. */
  public void reject(Evidence kind, ColumnChunkMetaData chunk, @Nullable String cause) {
    if (kind == Evidence.OFFSET_INDEX) {
      // A scan may open the row group again.
      wrongOffsets.put(chunk, new Verdict(Belief.NONE, "it has proved wrong"));
    }
    if (count(kind, chunk) && !warned) {
      warned = true;
      log.warn(
          "Ignoring the {} of column {} in {}, written by '{}': {}",
          kind.label(),
          chunk.getPath().toDotString(),
          file,
          writer.createdBy(),
          cause);
    }
  }

  /**
   * Compares a chunk's NULL count with what the levels of some of its rows have shown. A writer
   * that miscounts one chunk is not believed for any other of the file.
   */
  public void checkNullCount(ColumnChunkMetaData chunk, long nulls, long values) {
    long stated = chunk.getStatistics() == null ? -1 : chunk.getStatistics().getNumNulls();
    if (stated >= 0
        && (stated < nulls || stated > chunk.getValueCount() - values)
        && verdict(Evidence.NULL_COUNTS, chunk).isBelieved()) {
      reject(
          Evidence.NULL_COUNTS,
          chunk,
          "it states %s, but the levels show %s NULLs and %s values"
              .formatted(stated, nulls, values));
      wrongNullCounts = new Verdict(Belief.NONE, "another chunk's has proved wrong");
    }
  }

  /** Returns whether the levels have contradicted a NULL count that was believed until then. */
  public boolean hasWrongNullCounts() {
    return wrongNullCounts != null;
  }

  /** Returns how much was refused or rejected, counting each kind once for each chunk. */
  public long unusedCount() {
    return unusedCount;
  }

  private boolean count(Evidence kind, ColumnChunkMetaData chunk) {
    boolean first = unused.computeIfAbsent(chunk, key -> EnumSet.noneOf(Evidence.class)).add(kind);
    unusedCount += first ? 1 : 0;
    return first;
  }
}
