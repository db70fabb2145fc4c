// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.hive;

import java.io.File;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * What tasks have sorted and shuffled. Tez in local mode keeps it until the session ends, so the
 * disk would have to hold the shuffles of a whole script.
 */
final class ShuffleFiles {
  private ShuffleFiles() {}

  /**
   * Deletes those of a session that is between two statements. A task that is being killed may
   * still write; what it leaves goes with the next call.
   */
  static void delete(SessionState state) {
    TezSessionState tez = state.getTezSession();
    if (tez == null) {
      return;
    }
    Path staging =
        new Path(
            state.getHdfsScratchDirURIString(), "_tez_session_dir/" + tez.getSessionId() + "/.tez");
    childrenOf(new File(staging.toUri().getPath()))
        .flatMap(application -> childrenOf(new File(application, "localmode-local-dir")))
        .forEach(FileUtils::deleteQuietly);
  }

  private static Stream<File> childrenOf(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
  }
}
