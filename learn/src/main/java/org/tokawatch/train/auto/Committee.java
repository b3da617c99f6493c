package org.tokawatch.train.auto;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tokawatch.feature.Feature;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Model;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.TrainingSet;

/**
 * What {@link Auto} has chosen: members that are fitted apart, and then blended. One that has
 * several seats is fitted once, and votes for each.
 */
record Committee(List<Seat> seats) implements Chooser.Chosen {
  /** A member, and the features that its set came to on these shots. */
  record Seat(Member member, List<Feature> features) {}

  @Override
  public String family() {
    return Auto.NAME;
  }

  @Override
  public Model fit(TrainingSet set) {
    return seats.size() == 1
        ? seats.getFirst().member.fit(set)
        : new Blend(set.width(), seats.stream().distinct().map(seat -> part(seat, set)).toList());
  }

  @Override
  public Model fitClasses(TrainingSet set) {
    return fit(set);
  }

  private Blend.Part part(Seat seat, TrainingSet set) {
    int[] places = seat.features.stream().mapToInt(set.plan().features()::indexOf).toArray();
    return new Blend.Part(
        set.plan().placesOf(places),
        Collections.frequency(seats, seat) / (double) seats.size(),
        seat.member.fit(set.reading(places, seat.member.name())));
  }

  /** As in "boosting (2 votes) + svm". */
  String name() {
    return seats.stream()
        .distinct()
        .map(
            seat -> {
              int votes = Collections.frequency(seats, seat);
              return seat.member.name() + (votes > 1 ? " (" + votes + " votes)" : "");
            })
        .collect(Collectors.joining(" + "));
  }

  @Override
  public FeatureSet features() {
    return seats.getFirst().member.features();
  }

  @Override
  public List<Feature> ownFeatures(List<String> signals) {
    return seats.stream().flatMap(seat -> seat.features.stream()).distinct().toList();
  }

  @Override
  public boolean isRule() {
    return seats.stream().allMatch(seat -> seat.member.isRule());
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("chosen", name());
  }

  @Override
  public boolean fitsNetworks() {
    return seats.stream().anyMatch(seat -> seat.member.trainer().fitsNetworks());
  }
}
