// The built-in rules that open and close a prompt, in plain words.

/** Each one's short name, and when it is said. */
export const RULES = {
  ACKNOWLEDGE: ["opener", "Before a question, when the customer has just answered"],
  ACKNOWLEDGE_BEFORE: ["opener", "Before a sentence that says an answer back"],
  FRAGMENT_BEFORE: ["opener", "Before an answer that is said back in a few words"],
  FRAGMENT_AFTER: ["acknowledgement", "After an answer that is said back in a few words"],
  NOW: ["opener", "Before a corrected answer"],
  UPDATED: ["acknowledgement", "When the customer has corrected an answer"],
  RETRY: ["try again", "Before a question that is asked again"],
  RESUME: ["opener", "On coming back to a question"],
  CONFIRM_BEFORE: ["opener", "Before a confirmation"],
  CONFIRM_BEFORE_ONE_SENTENCE: ["opener", "Before a confirmation of one sentence"],
  CONFIRM_BEFORE_FRAGMENT: ["opener", "Before a confirmation in a few words"],
  CONFIRM_INTRODUCTION: ["introduction", "A sentence that introduces a confirmation"],
  CONFIRM_QUESTION: ["closing question", "After a confirmation"],
};
