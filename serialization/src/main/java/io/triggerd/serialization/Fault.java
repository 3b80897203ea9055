package io.triggerd.serialization;

/** Something that is wrong with a node, such as a store that it cannot write to. */
public record Fault(String kind, String message, String fix) {}
