// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.lake;

import picocli.CommandLine.Command;

/** {@code benchmark clicks}. */
@Command(name = "clicks", description = "Runs aggregations over one wide table of clicks.")
public final class ClicksCommand extends LakeSuite {
  static final String QUERIES = "clicks.sql";

  public ClicksCommand() {
    super("clicks", QUERIES);
  }
}
