package org.tokawatch.report;

import java.util.List;

/**
 * A finding that goes with an evaluation, in each of its three forms.
 *
 * @param key its field in the JSON
 * @param value what that field holds
 * @param paragraphs for the console
 * @param section for the page
 */
public record Supplement(
    String key, Object value, List<List<String>> paragraphs, Report.Section section) {}
