// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.scan;

import java.util.List;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.probedecode.internal.io.PrefetchingSource;

/**
 * A split that was opened before its turn, so that the scan before it can start its requests.
 *
 * @param rowGroups the indexes in the footer of its row groups
 */
public record OpenSplit(
    PrefetchingSource source, ParquetMetadata footer, List<Integer> rowGroups) {}
