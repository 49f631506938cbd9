/** The steps that decide a record's topic, key and form, rather than its columns. */
@NullMarked
package io.rowsmith.step.delivery;

import org.jspecify.annotations.NullMarked;
