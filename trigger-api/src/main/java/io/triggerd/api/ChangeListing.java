package io.triggerd.api;

/**
 * A listing that is trusted only to show that a resource has not changed. Use it where a list needs
 * another permission than a get, or shows less.
 *
 * <p>The engine reads each resource by a get first. It then takes a listed value only if that
 * {@code equals} the value of the latest get, and otherwise makes a new get. So triggers see only
 * values that a get has given.
 */
public interface ChangeListing<T> extends Listing<T> {
  /**
   * The cost of a get: how many billed requests it takes while the resource has this value. A
   * resource for which that is 0 is never sought in a list. It runs on the event loop, and must not
   * throw.
   */
  int getCost(String id, T value);
}
