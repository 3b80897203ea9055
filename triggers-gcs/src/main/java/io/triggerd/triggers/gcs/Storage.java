package io.triggerd.triggers.gcs;

import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import java.util.concurrent.Executor;

/** Cloud Storage as one identity sees it. */
record Storage(GoogleClient google, GooglePins pins, Executor computing) {}
