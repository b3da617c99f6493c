package org.tokawatch.spark;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.ReadRequest;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Availability;
import org.tokawatch.work.Digest;
import org.tokawatch.work.Workers;

/**
 * Shots as they are sent: where to read them, and which they are. A process reads each archive
 * once.
 *
 * @param chosen their places among the archive's shots
 */
record SharedShots(Archive archive, BitSet chosen, List<Availability> delays)
    implements Wire.StandIn {
  /** Data on a shared path, with a digest of the values and labels that the driver found there. */
  record Archive(ReadRequest request, long digest) {
    /** A refusal is kept too, so that the next task does not read everything again. */
    Supplier<Shots> open() {
      try {
        Shots shots = request.open();
        if (Digest.of(shots, Workers.all()) != digest) {
          throw new BadInputException(
              Text.some(request.files()) + " holds other shots, values or labels there than here.");
        }
        return () -> shots;
      } catch (BadInputException e) {
        return () -> {
          throw new BadInputException(
              "On a Spark worker: "
                  + e.getMessage()
                  + " Every worker must find the same data at the same path, and it must not change during the command.",
              e);
        };
      }
    }
  }

  private static final Map<Shots, Archive> SENT = new ConcurrentHashMap<>();
  private static final Map<Archive, Supplier<Shots>> OPENED = new ConcurrentHashMap<>();

  static SharedShots of(Shots shots) {
    Shots.Origin origin =
        shots
            .origin()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        shots.name() + " cannot be read again by a worker"));
    Archive archive =
        SENT.computeIfAbsent(
            origin.all(),
            all -> new Archive(origin.request().absolute(), Digest.of(all, Workers.all())));
    // In local mode, tasks run in this process and need not read again.
    OPENED.putIfAbsent(archive, origin::all);
    BitSet chosen = new BitSet();
    shots.ids().forEach(id -> chosen.set(Collections.binarySearch(origin.all().ids(), id)));
    return new SharedShots(archive, chosen, origin.delays());
  }

  @Override
  public Shots original() {
    Shots all = OPENED.computeIfAbsent(archive, Archive::open).get();
    Shots shots = all.keep(id -> chosen.get(Collections.binarySearch(all.ids(), id)));
    for (Availability declared : delays) {
      shots = shots.available(declared);
    }
    return shots;
  }
}
