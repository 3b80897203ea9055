package io.triggerd.runtime.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.github.benmanes.caffeine.cache.Cache;
import io.triggerd.api.Arg;
import io.triggerd.api.ArgSpec;
import io.triggerd.api.ArgValues;
import io.triggerd.runtime.support.Caches;
import io.triggerd.serialization.Fields;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.JsonSize;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds plain JSON to a record of {@link Arg}s, and describes that record as a JSON Schema. */
final class ArgsBinder<A> {
  private static final int MOST_SHARED_ITEMS = 16;
  private static final int LONGEST_SHARED_TEXT = 256;
  private static final int RECORD_BYTES = 1_000;
  private static final long BYTES_PER_LISTED_ARG = 80;

  /** Small values that several triggers give, such as a project, are read once and then shared. */
  private static final Cache<Input, ArgType.Value> SHARED_VALUES =
      Caches.small((input, value) -> JsonSize.parsedBytes(input.json));

  private static final Cache<Object, Object> SHARED_RECORDS =
      Caches.small((record, same) -> RECORD_BYTES);

  private final Constructor<A> constructor;
  private final List<Component> components = new ArrayList<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Field> bySpelling = new HashMap<>();

  ArgsBinder(Class<A> record) {
    this(record, List.of());
  }

  /** {@code listed} are the args that a component of type {@link ArgValues} receives. */
  ArgsBinder(Class<A> record, List<ArgSpec> listed) {
    RecordComponent[] declared = record.getRecordComponents();
    if (declared == null) {
      throw new IllegalArgumentException(
          record.getName() + " needs @Arg, or must be a record of args");
    }
    for (RecordComponent component : declared) {
      Arg arg = component.getAnnotation(Arg.class);
      if (component.getType() == ArgValues.class) {
        List<Field> its = listed.stream().map(Field::new).toList();
        its.forEach(this::declare);
        components.add(binding -> values(its, binding));
      } else if (arg == null) {
        ArgsBinder<?> inline = new ArgsBinder<>(component.getType());
        inline.fields.values().forEach(this::declare);
        components.add(inline::constructShared);
      } else {
        Field field = new Field(spec(component, arg));
        declare(field);
        components.add(field);
      }
    }
    Class<?>[] types = Stream.of(declared).map(RecordComponent::getType).toArray(Class<?>[]::new);
    constructor = ArgType.reflect(() -> record.getDeclaredConstructor(types));
    constructor.setAccessible(true);
  }

  /**
   * Bound args.
   *
   * @param bytes the heap that their values take, apart from those shared with other triggers
   */
  record Result<A>(A args, long bytes) {}

  /**
   * Binds a caller's args, and puts the normal form of each that they gave in {@code normal}. A
   * null counts as not given.
   */
  Result<A> bind(JsonNode args, ObjectNode normal) {
    return bind(new Binding(args, Fields.of(args, bySpelling.keySet()), normal));
  }

  /** Binds stored args, in which a null stays null even if the arg has gained a default since. */
  Result<A> restore(JsonNode args) {
    return bind(new Binding(args, Fields.of(args, bySpelling.keySet()), null));
  }

  private Result<A> bind(Binding binding) {
    A args = construct(binding);
    return new Result<>(args, binding.bytes);
  }

  /** The args' present names, in the order of their declaration. */
  Set<String> names() {
    return fields.keySet();
  }

  /**
   * The present name of an arg that may be spelt with an alias, or null if there is no such arg.
   */
  @Nullable String presentName(String spelling) {
    Field field = bySpelling.get(spelling);
    return field == null ? null : field.name;
  }

  /** The default of each optional arg, in normal form. */
  ObjectNode defaults() {
    ObjectNode defaults = Json.object();
    for (Field field : fields.values()) {
      if (field.fallback != null) {
        defaults.set(field.name, field.fallback.normal());
      }
    }
    return defaults;
  }

  ObjectNode schema() {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (Field field : fields.values()) {
      ObjectNode property =
          field.type.schema().deepCopy().put("description", field.arg.description());
      properties.set(field.name, property);
      if (field.fallback == null) {
        required.add(field.name);
      } else {
        property.set("default", field.fallback.normal());
      }
      for (String alias : field.arg.aliases()) {
        properties.set(
            alias,
            field
                .type
                .schema()
                .deepCopy()
                .put("description", "An older name for " + field.name + ".")
                .put("deprecated", true));
      }
    }
    return schema;
  }

  private A construct(Binding binding) {
    @Nullable Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = components.get(i).read(binding);
    }
    return ArgType.reflect(() -> constructor.newInstance(values));
  }

  /** An inline record whose values are all shared is shared too. */
  private Object constructShared(Binding binding) {
    long before = binding.bytes;
    Object record = construct(binding);
    return binding.bytes == before ? SHARED_RECORDS.get(record, same -> same) : record;
  }

  private static ArgValues values(List<Field> listed, Binding binding) {
    ObjectNode values = Json.object();
    listed.forEach(field -> values.set(field.name, field.value(binding).normal()));
    binding.bytes += BYTES_PER_LISTED_ARG * listed.size();
    return new ArgValues(values);
  }

  private static ArgSpec spec(RecordComponent component, Arg arg) {
    JsonNode orElse = arg.orElse().isEmpty() ? null : Json.valueOrText(arg.orElse());
    boolean text = orElse != null && component.getType() == String.class && !orElse.isTextual();
    return new ArgSpec(
        SnakeCaseStrategy.INSTANCE.translate(component.getName()),
        arg.value(),
        component.getGenericType(),
        text ? TextNode.valueOf(arg.orElse()) : orElse,
        component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        arg.pattern(),
        arg.expects(),
        List.of(arg.aliases()));
  }

  private void declare(Field field) {
    if (bySpelling.put(field.name, field) != null) {
      throw new InvalidInputException(
          "args." + field.name, "is declared twice, or is one that every such type has");
    }
    fields.put(field.name, field);
    field.aliases.forEach(alias -> bySpelling.put(alias, field));
  }

  private static boolean isSmall(JsonNode json) {
    return json.isArray()
        ? json.size() <= MOST_SHARED_ITEMS
            && json.valueStream().allMatch(item -> item.isValueNode() && isSmall(item))
        : json.isValueNode()
            && (!json.isTextual() || json.textValue().length() <= LONGEST_SHARED_TEXT);
  }

  /** The reader is part of the key, so that a value read as stored skips no check of a caller's. */
  private record Input(Function<JsonNode, ArgType.Value> reader, JsonNode json) {
    /** Threads may overwrite each other's entries, which only delays the sharing of a value. */
    private static final int[] RECENT_HASHES = new int[4_096];

    /** Most values, such as job ids, come once. Caching those would only evict the useful ones. */
    boolean recurs() {
      int hash = hashCode();
      int slot = Math.floorMod(hash, RECENT_HASHES.length);
      boolean seen = RECENT_HASHES[slot] == hash;
      RECENT_HASHES[slot] = hash;
      return seen;
    }
  }

  /** The state of one call of {@link #bind} or {@link #restore}. */
  private static final class Binding {
    final JsonNode json;
    final Fields given;

    /** Null when restoring. */
    final @Nullable ObjectNode normal;

    long bytes;

    Binding(JsonNode json, Fields given, @Nullable ObjectNode normal) {
      this.json = json;
      this.given = given;
      this.normal = normal;
    }
  }

  private interface Component {
    @Nullable Object read(Binding binding);
  }

  /** One arg. It is required if it has no fallback. */
  private static final class Field implements Component {
    final String name;
    final List<String> aliases;
    final ArgSpec arg;
    final ArgType type;
    final boolean nullable;
    final ArgType.@Nullable Value fallback;

    Field(ArgSpec arg) {
      JsonNode orElse = arg.orElse();
      this.name = arg.name();
      this.aliases = arg.aliases();
      this.arg = arg;
      this.type = ArgType.of(arg.type(), arg);
      this.nullable = arg.nullable();
      this.fallback =
          orElse != null
              ? InvalidInputException.under("args." + name + ".default", () -> type.read(orElse))
              : nullable ? ArgType.Value.NULL : null;
    }

    @Override
    public @Nullable Object read(Binding binding) {
      return value(binding).object();
    }

    ArgType.Value value(Binding binding) {
      ArgType.Value value = readAs(name, binding);
      for (String alias : aliases) {
        ArgType.Value older = readAs(alias, binding);
        if (value != null && older != null && !older.normal().equals(value.normal())) {
          throw new InvalidInputException(
              alias, "is an older name for " + name + "; give only one");
        }
        value = value == null ? older : value;
      }
      if (value != null) {
        if (binding.normal != null) {
          binding.normal.set(name, value.normal());
        }
        return value;
      }
      if (fallback == null) {
        throw new InvalidInputException(name, "is required. " + arg.description());
      }
      boolean storedAsNull = binding.normal == null && binding.json.has(name);
      return storedAsNull && nullable ? ArgType.Value.NULL : fallback;
    }

    private ArgType.@Nullable Value readAs(String spelling, Binding binding) {
      JsonNode json = binding.given.value(spelling);
      if (json == null) {
        return null;
      }
      if (fallback != null && fallback.normal().equals(json)) {
        return fallback;
      }
      Function<JsonNode, ArgType.Value> reader =
          binding.normal == null ? type.storedReader() : type.reader();
      Input input = isSmall(json) ? new Input(reader, json) : null;
      ArgType.Value value = input == null ? null : SHARED_VALUES.getIfPresent(input);
      if (value == null) {
        value = InvalidInputException.under(spelling, () -> reader.apply(json));
        binding.bytes += JsonSize.parsedBytes(value.normal());
        if (input != null && input.recurs()) {
          SHARED_VALUES.put(input, value);
        }
      }
      return value;
    }
  }
}
