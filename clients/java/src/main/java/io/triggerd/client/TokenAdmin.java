package io.triggerd.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The teams' tokens, for a client with the admin token. A change is sent once, because after a lost
 * answer a repeat would be refused: the token would already exist, or already be gone.
 */
public final class TokenAdmin {
  private static final String TOKENS = "/v1/tokens";

  private final Transport transport;

  TokenAdmin(Transport transport) {
    this.transport = transport;
  }

  /** Returns the secret, which cannot be read again. */
  public String create(TokenSpec token) throws InterruptedException {
    return once().send(Call.post(TOKENS, token), Created.class).secret();
  }

  public List<TokenInfo> list() throws InterruptedException {
    return transport.send(Call.get(TOKENS), Listed.class).tokens();
  }

  /** Returns the token as it now is. Its secret stays the same. */
  public TokenInfo edit(String name, TokenEdit edit) throws InterruptedException {
    return once().send(Call.post(path(name) + "/edit", edit.fields()), Edited.class).token();
  }

  public void revoke(String name) throws InterruptedException {
    once().send(Call.post(path(name) + "/revoke", Map.of()), JsonNode.class);
  }

  private static String path(String name) {
    return TOKENS + "/" + URLEncoder.encode(name, UTF_8);
  }

  private Transport once() {
    return transport.withPatience(Duration.ZERO);
  }

  private record Created(String secret) {}

  private record Edited(TokenInfo token) {}

  private record Listed(List<TokenInfo> tokens) {}
}
