package org.tokawatch.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.train.Device;
import picocli.CommandLine;

/** Reads the values of options. */
final class Converters {
  private Converters() {}

  enum Splitting {
    LATEST,
    RANDOM,
    CAMPAIGN
  }

  static final class SplitKind implements CommandLine.ITypeConverter<Splitting> {
    @Override
    public Splitting convert(String text) {
      return Text.choice(text, Splitting.values());
    }
  }

  static final class DeviceName implements CommandLine.ITypeConverter<Device> {
    @Override
    public Device convert(String text) {
      return Text.choice(text, Device.values());
    }
  }

  static final class Seconds implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return Durations.parse(text);
    }
  }

  /** {@code 5%} or {@code 0.05}. A bare 5 could be either, and is refused. */
  static final class Share implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      Matcher share = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)\\s*(%?)").matcher(text.strip());
      double value =
          share.matches()
              ? Double.parseDouble(share.group(1)) / (share.group(2).isEmpty() ? 1 : 100)
              : Double.NaN;
      if (!(value > 0 && value < 1)) {
        throw new BadInputException(
            "'" + text + "' is not a share above 0 and below 100%. Write it as in 5% or 0.05.");
      }
      return value;
    }
  }
}
