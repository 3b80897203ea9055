package io.triggerd.daemon.archive;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.HistoryEntry;
import java.util.List;

/**
 * A trigger that was found in the archive.
 *
 * @param trigger what the API last showed, with {@code archived_at}
 * @param history one page, which ends where a page from the store would
 */
public record ArchivedTrigger(ObjectNode trigger, List<HistoryEntry> history) {}
