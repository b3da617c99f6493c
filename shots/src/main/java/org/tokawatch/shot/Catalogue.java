package org.tokawatch.shot;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.tokawatch.feature.Derived;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The signals that Tokawatch knows, from {@code catalogue.json}. Any other column is a signal too.
 */
public final class Catalogue {

  /** The unit of signals that have none of their own, such as a light's brightness. */
  public static final String ARBITRARY = "a.u.";

  /**
   * A known signal.
   *
   * @param range the values that a working diagnostic can give; empty for any
   * @param magnitude whether its sign follows the direction of the current or the field
   * @param mayBeOff whether it can be near zero for a whole shot
   */
  public record Entry(
      String name,
      String meaning,
      String unit,
      List<String> aliases,
      List<Float> range,
      boolean magnitude,
      boolean mayBeOff) {}

  private record Ratio(String name, String formula, String source) {}

  private record Content(List<Entry> signals, List<Ratio> ratios, Set<String> bookkeeping) {}

  private static final Content CONTENT =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
          .build()
          .readValue(Catalogue.class.getResourceAsStream("catalogue.json"), Content.class);

  private Catalogue() {}

  /** A name in lower case, with underscores for spaces and hyphens, and with an alias resolved. */
  public static String canonical(String name) {
    String plain = name.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s\\u00a0-]+", "_");
    return CONTENT.signals.stream()
        .filter(entry -> entry.aliases.contains(plain))
        .map(Entry::name)
        .findFirst()
        .orElse(plain);
  }

  /** The entry for a canonical name. */
  public static Optional<Entry> find(String name) {
    return CONTENT.signals.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  /** The unit that a signal has when its column states none. */
  public static String unitOf(String name) {
    return find(name).map(Entry::unit).orElse("");
  }

  /** Whether the name is that of a row number, a label or one of our outputs. */
  public static boolean isBookkeeping(String name) {
    return CONTENT.bookkeeping.contains(name);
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
}
