package io.rowsmith.editor;

/** A request that is not served, with its HTTP status and a sentence that says why. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }
}
