package org.tokawatch.shot;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Input;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The signals that Tokawatch knows, from {@code catalogue.json}. Any other column is a signal too.
 */
public final class Catalogue {

  /** The unit of signals that have none of their own, such as a light's brightness. */
  public static final String ARBITRARY = "a.u.";

  /** Among signals to use, this stands for those that do not depend on the machine's size. */
  public static final String PORTABLE = "portable";

  /**
   * A known signal.
   *
   * @param range the values that a working diagnostic can give; empty for any
   * @param magnitude whether its sign follows the direction of the current or the field
   * @param mayBeOff whether it can be near zero for a whole shot
   * @param light whether it is a brightness that shows bursts, and whose gain is arbitrary
   * @param least no tokamak's is typically smaller than this; 0 if there is no such bound
   */
  public record Entry(
      String name,
      String meaning,
      String unit,
      List<String> aliases,
      List<Float> range,
      boolean magnitude,
      boolean mayBeOff,
      boolean light,
      float least) {}

  private record Ratio(String name, String formula, String source, boolean onRequest) {}

  private record Content(
      List<Entry> signals,
      List<Ratio> ratios,
      List<List<String>> portable,
      Set<String> indices,
      Set<String> bookkeeping) {}

  private static final Content CONTENT =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
          .build()
          .readValue(Catalogue.class.getResourceAsStream("catalogue.json"), Content.class);

  private static final Map<String, Entry> BY_NAME =
      CONTENT.signals.stream().collect(Collectors.toMap(Entry::name, entry -> entry));

  private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0-]+");

  private Catalogue() {}

  /** A name in lower case, with underscores for spaces and hyphens. */
  public static String plain(String name) {
    return SPACES.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  /** The {@link #plain} name, with an alias resolved. */
  public static String canonical(String name) {
    String plain = plain(name);
    return CONTENT.signals.stream()
        .filter(entry -> entry.aliases.contains(plain))
        .map(Entry::name)
        .findFirst()
        .orElse(plain);
  }

  /** The entry for a canonical name. */
  public static Optional<Entry> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** The unit that a signal has when its column states none. */
  public static String unitOf(String name) {
    return find(name).map(Entry::unit).orElse("");
  }

  /** Whether the name is that of a row number, a label or one of our outputs. */
  public static boolean isBookkeeping(String name) {
    return isIndex(name) || CONTENT.bookkeeping.contains(name);
  }

  /** Whether the name is that of a row number. */
  public static boolean isIndex(String name) {
    return CONTENT.indices.contains(name);
  }

  /**
   * A signal as a predictor reads it, with its valid range and its convention for the sign. See
   * {@link Input}.
   */
  public static Input input(
      String name, String unit, double hold, float smallestScale, float largestScale) {
    Optional<Entry> known = find(name);
    List<Float> range =
        known.map(Entry::range).filter(bounds -> !bounds.isEmpty()).orElse(List.of(-1e30f, 1e30f));
    return new Input(
        name,
        unit,
        known.map(Entry::magnitude).orElse(false),
        range.get(0),
        range.get(1),
        hold,
        smallestScale,
        largestScale);
  }

  /** The physics ratios that these signals allow and do not already include. */
  public static List<Derived> ratios(Collection<String> signals) {
    Set<String> have = new HashSet<>(signals);
    List<Derived> ratios = new ArrayList<>();
    for (Ratio ratio : CONTENT.ratios) {
      Derived derived = new Derived(ratio.name, ratio.formula);
      if (signals.containsAll(derived.needs()) && have.add(ratio.name)) {
        ratios.add(derived);
      }
    }
    return ratios;
  }

  /** Those of the {@link #ratios} that are features without being asked for. */
  public static List<Derived> usualRatios(Collection<String> signals) {
    return ratios(signals).stream()
        .filter(
            ratio ->
                CONTENT.ratios.stream()
                    .noneMatch(known -> known.onRequest && known.name.equals(ratio.name())))
        .toList();
  }

  /** Those of the names that are among the signals or can be derived from them. */
  public static List<String> available(List<String> names, Collection<String> signals) {
    List<String> derived = ratios(signals).stream().map(Derived::name).toList();
    return names.stream().filter(name -> signals.contains(name) || derived.contains(name)).toList();
  }

  /** The portable features that the signals allow, each in the first of its forms that they do. */
  public static List<String> portable(Collection<String> signals) {
    return CONTENT.portable.stream()
        .flatMap(forms -> available(forms, signals).stream().limit(1))
        .toList();
  }

  /** The canonical names of the signals that a user asked for, with {@link #PORTABLE} spelt out. */
  public static List<String> expand(List<String> asked, Collection<String> signals) {
    List<String> names =
        asked.stream()
            .map(Catalogue::canonical)
            .flatMap(name -> name.equals(PORTABLE) ? portable(signals).stream() : Stream.of(name))
            .distinct()
            .toList();
    if (names.isEmpty() && !asked.isEmpty()) {
      throw new BadInputException(
          "No portable feature can be made from "
              + Text.some(signals)
              + ". They take such signals as li, q95, or ip with bt and a_minor.");
    }
    return names;
  }

  /** The signals with their units, in order. */
  public static Map<String, String> unitsOf(List<String> signals) {
    Map<String, String> units = new LinkedHashMap<>();
    signals.forEach(signal -> units.put(signal, unitOf(signal)));
    return units;
  }
}
