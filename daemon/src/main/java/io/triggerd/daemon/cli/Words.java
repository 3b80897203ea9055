package io.triggerd.daemon.cli;

import java.util.Locale;

/** Numbers in sentences. */
final class Words {
  private Words() {}

  static String number(long n) {
    return String.format(Locale.ROOT, "%,d", n);
  }

  /** Such as "1 trigger" and "1,200 triggers". */
  static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }
}
