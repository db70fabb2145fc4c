// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.util.List;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * Row groups of one file that a task will come to.
 *
 * @param rowGroups the chunks of each, one for each column of the scan
 */
public record ExpectedFile(
    PrefetchingSource source, Iterable<List<ColumnChunkMetaData>> rowGroups) {}
