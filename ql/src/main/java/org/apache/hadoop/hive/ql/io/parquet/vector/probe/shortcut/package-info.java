// SPDX-License-Identifier: Apache-2.0

/** Quick ways to the results of common calls, for their ordinary values. */
@NullMarked
package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import org.jspecify.annotations.NullMarked;
