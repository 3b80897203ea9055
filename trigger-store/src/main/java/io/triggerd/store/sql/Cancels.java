package io.triggerd.store.sql;

import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.runtime.store.Write;
import io.triggerd.serialization.TriggerState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores the requests to cancel unfired triggers. On a try that has fired, it stores a person's
 * confirmation that its job has ended.
 */
record Cancels(Session session, Rows rows, Counts counts, Consumer<StoredTrigger> onCancelled) {
  List<Boolean> apply(List<Write.Cancel> cancels) throws SQLException {
    Map<UUID, StoredTrigger> unfired = new LinkedHashMap<>();
    new Queries(rows)
        .unfired(session, cancels.stream().map(Write.Cancel::id).toList())
        .forEach(trigger -> unfired.put(trigger.id(), trigger));
    List<@Nullable Object[]> updates = new ArrayList<>();
    List<Boolean> results = new ArrayList<>();
    for (Write.Cancel cancel : cancels) {
      if (cancel.request().confirmsJobEnded()) {
        results.add(storeOnFired(cancel));
        continue;
      }
      StoredTrigger before = unfired.get(cancel.id());
      if (before == null || !before.namespace().equals(cancel.namespace())) {
        results.add(false);
        continue;
      }
      StoredTrigger.Cancel request = cancel.appliedTo(before.cancel());
      boolean changed = !request.equals(before.cancel());
      if (changed) {
        TriggerState state = request.stopJob() ? TriggerState.STOPPING : before.state();
        counts.move(cancel.namespace(), before.state(), state);
        unfired.put(cancel.id(), before.withCancel(request, state));
        updates.add(new Object[] {Rows.plain(request), state, cancel.id()});
      }
      results.add(changed);
    }
    session.batch("UPDATE states SET cancel = ?, status = ? WHERE id = ?", updates);
    // An unchanged request is passed on too: the commit that stored it may have seemed to fail.
    unfired.values().stream().filter(trigger -> trigger.cancel() != null).forEach(onCancelled);
    return results;
  }

  private boolean storeOnFired(Write.Cancel cancel) throws SQLException {
    String sql =
        "UPDATE states SET cancel = ? WHERE id = ? AND namespace || '' = ? AND event_seq IS NOT NULL";
    return session.update(sql, Rows.plain(cancel.request()), cancel.id(), cancel.namespace()) > 0;
  }
}
