package io.triggerd.triggers.declared.format;

import io.triggerd.aws.AwsJsonApi;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Text;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Where a definition's requests go, and as whom. */
public sealed interface Auth {
  enum Kind {
    GOOGLE,
    AWS,
    HTTP
  }

  default Kind kind() {
    return this instanceof Google ? Kind.GOOGLE : this instanceof Aws ? Kind.AWS : Kind.HTTP;
  }

  /**
   * @param host is under googleapis.com, whatever its expressions give
   * @param region gives null for a service without regions
   * @param needsProject false if the resources' names hold their project, or they have none
   */
  record Google(Template host, Template region, boolean needsProject) implements Auth {
    private static final String DOMAIN = ".googleapis.com";

    public String hostName(Values values) {
      String name = host.text(values);
      if (!name.matches("[a-z][a-z0-9-]{0,62}" + Pattern.quote(DOMAIN))) {
        throw new InvalidInputException("", Text.quote(name) + " is not the host of a Google API");
      }
      return name;
    }
  }

  /**
   * @param region gives null unless one of the definition's own args names it
   */
  record Aws(AwsJsonApi api, Template region) implements Auth {}

  /**
   * @param connectionArg the name of the arg that names the connection
   * @param connectionType the {@code conn_type} that is accepted besides http, or empty
   * @param host replaces the connection's host, unless it gives null
   * @param login gives none, basic, bearer or oauth; null lets the connection decide
   * @param extras the extras that a connection may have, if there is a {@code connectionType}
   */
  record Web(
      String connectionArg,
      String defaultConnection,
      String connectionType,
      Template host,
      String defaultHost,
      Template login,
      String tokenPath,
      String scope,
      Set<String> extras)
      implements Auth {
    public static final Set<String> LOGINS = Set.of("none", "basic", "bearer", "oauth");
  }

  Set<String> KEYS = Set.of("google", "aws", "http");

  static Auth parse(Section auth) {
    if (KEYS.stream().filter(auth::has).count() != 1) {
      throw new InvalidInputException("", "must have exactly one of google, aws and http");
    } else if (auth.has("google")) {
      return auth.section("google", Set.of("host", "region", "project"), Auth::google);
    } else if (auth.has("aws")) {
      return auth.section(
          "aws",
          Set.of(
              "service",
              "region",
              "endpoint_prefix",
              "host_exceptions",
              "signing_name",
              "target_prefix",
              "json_version"),
          Auth::aws);
    }
    return auth.section(
        "http",
        Set.of(
            "connection_arg",
            "connection",
            "conn_type",
            "host",
            "default_host",
            "login",
            "token_path",
            "scope",
            "extras"),
        Auth::web);
  }

  private static Auth google(Section google) {
    google.text("host", ".+" + Pattern.quote(Google.DOMAIN), "a host under googleapis.com");
    return new Google(
        google.template("host", Set.of(Variable.ARGS, Variable.REGION)),
        google.optionalTemplate("region", Set.of(Variable.ARGS), false),
        !Boolean.FALSE.equals(google.fields().flag("project")));
  }

  private static Auth aws(Section aws) {
    String service = aws.text("service", "[a-z0-9-]+", "boto3's name for it, such as athena");
    String prefix = aws.has("endpoint_prefix") ? hostPrefix(aws, "endpoint_prefix") : service;
    Map<String, String> exceptions = new LinkedHashMap<>();
    if (aws.has("host_exceptions")) {
      Set<String> hosts = new LinkedHashSet<>();
      aws.fields().required("host_exceptions").fieldNames().forEachRemaining(hosts::add);
      for (String host : hosts) {
        exceptions.put(
            host, aws.section("host_exceptions", hosts, table -> hostPrefix(table, host)));
      }
    }
    return new Aws(
        new AwsJsonApi(
            service,
            prefix,
            exceptions,
            aws.textOr("signing_name", prefix),
            aws.textOr("target_prefix", ""),
            aws.textOr("json_version", "1.1")),
        aws.optionalTemplate("region", Set.of(Variable.ARGS), false));
  }

  private static String hostPrefix(Section section, String key) {
    return section.text(key, "[a-z0-9.-]+", "the start of a host name");
  }

  private static Auth web(Section http) {
    Template login = http.optionalTemplate("login", Set.of(Variable.LOGIN, Variable.EXTRA), false);
    if (login instanceof Template.Constant && http.has("login")) {
      http.text("login", String.join("|", Web.LOGINS), "none, basic, bearer or oauth");
    }
    return new Web(
        http.textOr("connection_arg", "http_conn_id"),
        http.textOr("connection", "http_default"),
        http.textOr("conn_type", ""),
        http.optionalTemplate("host", Set.of(Variable.HOST, Variable.EXTRA), false),
        http.textOr("default_host", ""),
        login,
        http.has("token_path") ? http.text("token_path", "/[\\w/.~-]*", "a path") : "",
        http.textOr("scope", ""),
        Set.copyOf(http.texts("extras")));
  }
}
