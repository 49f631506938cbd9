/** Reversible encryption of columns. All of the cryptography is Google Tink's. */
@NullMarked
package io.rowsmith.step.encryption;

import org.jspecify.annotations.NullMarked;
