package io.triggerd.daemon.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.triggerd.api.Http;
import io.triggerd.api.Origin;
import io.triggerd.daemon.settings.SettingGroup;
import io.triggerd.daemon.settings.Settings;
import io.triggerd.daemon.teams.Namespaces;
import io.triggerd.runtime.Caller;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.serialization.Durations;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Text;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.serialization.WireName;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a queue is pushed. Its URL may hold a secret, so nothing but the host is ever shown. */
public final class Receiver {
  private static final String URL_KEY = "webhook.url";
  private static final String SECRET_KEY = "webhook.secret";
  private static final String NAMESPACE_KEY = "webhook.namespace";
  private static final String FORMAT_KEY = "webhook.format";
  private static final String OUTCOMES_KEY = "webhook.outcomes";
  private static final String RETRY_FOR_KEY = "webhook.retry_for";

  public static final SettingGroup SETTINGS =
      new SettingGroup(
          "queue",
          Set.of(URL_KEY, SECRET_KEY, NAMESPACE_KEY, FORMAT_KEY, OUTCOMES_KEY, RETRY_FOR_KEY));

  private final QueueId queue;
  private final URI url;
  private final String secret;
  private final @Nullable Webhook signer;
  private final Format format;
  private final Set<Outcome> outcomes;
  private final Duration retryFor;

  private enum Format implements WireName {
    EVENT,
    SLACK
  }

  private Receiver(Settings settings, String name) {
    String namespaceKey = SETTINGS.key(name, NAMESPACE_KEY);
    String namespace = settings.get(namespaceKey).orElse(Caller.DEFAULT_NAMESPACE);
    queue =
        new QueueId(
            Namespaces.requireName(namespaceKey, namespace), TriggerSpec.requireQueue(name));
    url = url(settings, SETTINGS.key(name, URL_KEY));
    secret = settings.get(SETTINGS.key(name, SECRET_KEY)).orElse("");
    String formatKey = SETTINGS.key(name, FORMAT_KEY);
    format = WireName.parse(Format.class, formatKey, settings.get(formatKey).orElse("event"));
    // Slack checks no signature. Its URL is the secret.
    signer =
        format == Format.SLACK && secret.isEmpty()
            ? null
            : signer(secret, SETTINGS.key(name, SECRET_KEY));
    String outcomesKey = SETTINGS.key(name, OUTCOMES_KEY);
    outcomes =
        settings
            .get(outcomesKey)
            .map(list -> outcomes(outcomesKey, list))
            .orElse(Set.of(Outcome.values()));
    String retryForKey = SETTINGS.key(name, RETRY_FOR_KEY);
    retryFor = Durations.parse(retryForKey, settings.get(retryForKey).orElse("24h"));
  }

  public static List<Receiver> parseAll(Settings settings) {
    return settings.names(SETTINGS).stream().map(name -> new Receiver(settings, name)).toList();
  }

  QueueId queue() {
    return queue;
  }

  /** For how long an event may be refused before it becomes a dead letter. */
  Duration retryFor() {
    return retryFor;
  }

  boolean wants(TriggerEvent event) {
    return outcomes.contains(event.outcome());
  }

  boolean isSameAs(Receiver other) {
    return queue.equals(other.queue)
        && url.equals(other.url)
        && secret.equals(other.secret)
        && format == other.format
        && outcomes.equals(other.outcomes)
        && retryFor.equals(other.retryFor);
  }

  /** A trigger has one event, so its id names the message on every attempt and on every node. */
  Http.Request request(TriggerEvent event, Instant now) {
    String id = "msg_" + event.triggerId();
    byte[] body = Json.bytes(format == Format.SLACK ? SlackMessage.of(event, queue) : event);
    Map<String, String> headers = new HashMap<>();
    headers.put("content-type", "application/json");
    headers.put("webhook-id", id);
    headers.put("webhook-timestamp", Long.toString(now.getEpochSecond()));
    if (signer != null) {
      try {
        headers.put(
            "webhook-signature", signer.sign(id, now.getEpochSecond(), new String(body, UTF_8)));
      } catch (WebhookSigningException e) {
        throw new IllegalStateException(e);
      }
    }
    return new Http.Request("POST", url, headers, body, Http.Options.of(queue).withBodyLimit(0));
  }

  private static Set<Outcome> outcomes(String key, String list) {
    Set<Outcome> outcomes =
        Stream.of(list.split(","))
            .map(Text::trim)
            .filter(name -> !name.isEmpty())
            .map(name -> WireName.parse(Outcome.class, key, name.toLowerCase(Locale.ROOT)))
            .collect(Collectors.toSet());
    if (outcomes.isEmpty()) {
      throw new InvalidInputException(key, "must name an outcome, as in failure,error");
    }
    return outcomes;
  }

  private static URI url(Settings settings, String key) {
    try {
      URI url = new URI(settings.get(key).orElse(""));
      if (Origin.of(url).isPresent() && url.getRawUserInfo() == null) {
        return URI.create(url.toASCIIString());
      }
    } catch (URISyntaxException e) {
      // Refused below, without the exception's copy of the text.
    }
    throw new InvalidInputException(
        key, "must be an http:// or https:// URL, with no user or password");
  }

  private static Webhook signer(String secret, String key) {
    try {
      if (secret.matches("whsec_[A-Za-z0-9+/]{32,}={0,2}")) {
        return new Webhook(secret);
      }
    } catch (EmptyWebhookSecretException | IllegalArgumentException e) {
      // Refused below.
    }
    throw new InvalidInputException(
        key,
        "must be whsec_ and then at least 24 bytes in base64; make them with 'openssl rand -base64 32'");
  }
}
