package org.tokawatch.shot;

import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A stated unit, as a power of ten times the unit that Tokawatch works in.
 *
 * @param base an SI unit; empty for a pure number
 */
public record Unit(String base, int exponent) {
  private static final Pattern FACTOR = Pattern.compile("x?(?:1e|10\\^?)([-+]?\\d{1,2})[x*]?(.*)");

  private static final double[] POWERS =
      IntStream.range(0, 120)
          .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
          .toArray();

  /** In order of preference when letter case is lost: MA before mA, and ms before all else. */
  private static final Map<String, Unit> KNOWN = new LinkedHashMap<>();

  static {
    add("s", 0, "s", "sec", "second", "seconds");
    add("s", -3, "ms", "msec", "millisecond", "milliseconds");
    add("s", -6, "us", "µs", "μs", "usec", "microsecond", "microseconds");
    add("s", -9, "ns", "nsec", "nanosecond", "nanoseconds");
    for (String base : List.of("A", "W", "J", "A/s")) {
      add(base, 0, base);
      add(base, 3, "k" + base);
      add(base, 6, "M" + base);
    }
    for (String base : List.of("T", "V", "m", "A", "W")) {
      add(base, 0, base);
      add(base, -3, "m" + base);
    }
    add("A", 0, "amps", "amp", "ampere", "amperes");
    add("A", 3, "kamps", "kamp");
    add("T", 0, "tesla");
    add("V", 0, "volt", "volts");
    add("W", 0, "watt", "watts");
    add("T", -4, "G", "gauss");
    add("V", 3, "kV");
    add("m", -2, "cm");
    add("eV", 0, "eV");
    add("eV", 3, "keV");
    add("m^-3", 0, "m^-3", "m-3", "/m^3", "/m3", "1/m^3", "1/m3");
    add("m^-2", 0, "m^-2", "m-2", "/m^2", "1/m^2");
    add("m^-3", 6, "cm^-3", "cm-3", "/cm^3", "/cm3", "1/cm^3", "1/cm3");
    add("%", 0, "%");
    add("", 0, "", "-", "1", "dimensionless", "unitless", "none");
    add(Catalogue.ARBITRARY, 0, "a.u.", "au", "arb", "arb.");
  }

  private static void add(String base, int exponent, String... spellings) {
    for (String spelling : spellings) {
      KNOWN.put(spelling, new Unit(base, exponent));
    }
  }

  /** Reads a unit such as {@code kA}, {@code ms} or {@code 1e19 m^-3}. */
  public static Optional<Unit> parse(String text) {
    String tight =
        Normalizer.normalize(text, Normalizer.Form.NFKC)
            .replace('−', '-')
            .replace("**", "^")
            .replaceAll("[\\s{}]", "");
    Matcher factor = FACTOR.matcher(tight.toLowerCase(Locale.ROOT));
    int exponent = factor.matches() ? Integer.parseInt(factor.group(1)) : 0;
    String name = factor.matches() ? tight.substring(factor.start(2)) : tight;
    return Optional.ofNullable(KNOWN.get(name))
        .or(
            () ->
                KNOWN.entrySet().stream()
                    .filter(known -> known.getKey().equalsIgnoreCase(name))
                    .map(Map.Entry::getValue)
                    .findFirst())
        .map(unit -> new Unit(unit.base, unit.exponent + exponent));
  }

  /** The value in the base unit. Dividing keeps 15 ms exactly the double that 0.015 s is. */
  public double convert(double value) {
    if (exponent == 0) {
      return value;
    }
    return exponent > 0 ? value * POWERS[exponent] : value / POWERS[-exponent];
  }
}
