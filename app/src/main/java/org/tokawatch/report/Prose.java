package org.tokawatch.report;

import java.util.List;

/**
 * Plain sentences, a paragraph each.
 *
 * @param style the class of the style sheet: verdict, notes, code or text
 */
record Prose(String style, List<String> paragraphs) implements Block {
  static Prose text(String... paragraphs) {
    return new Prose("text", List.of(paragraphs));
  }

  static Prose verdict(List<String> sentences) {
    return new Prose("verdict", sentences);
  }

  static Prose notes(List<String> notes) {
    return new Prose("notes", notes);
  }

  static Prose code(String... listings) {
    return new Prose("code", List.of(listings));
  }
}
