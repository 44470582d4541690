# The English that the server adds to a designer's sentences, in the form of a config.
# A config replaces a rule by defining one of the same name, and its coverings are tried first.
# Openers are neutral on purpose: "Great!" is wrong after "My card was stolen".
grammar:
  # Before a question, when the user has just told us something.
  ACKNOWLEDGE: [Okay., Got it., Thanks., All right., {text: Thank you., weight: 0.7}]
  # Before and after words that say a value back.
  ACKNOWLEDGE_BEFORE: ["Okay,", "Got it,", "All right,", {text: So, weight: 0.7}]
  FRAGMENT_BEFORE: ["Okay,", "Got it,", "All right,"]
  FRAGMENT_AFTER: [got it., {text: noted., weight: 0.5}]
  # Before a corrected value.
  NOW: ["Okay, now", "Got it, now", "All right, now", Now]
  UPDATED: ["Okay, I've updated that.", "Got it, I've changed that.", I've updated that.]
  # Before a question that is asked again.
  RETRY: [Let's try again., Let's try that again., Let me ask again.]
  RESUME: ["So,", "Now,"]
  # Around a confirmation. An introduction stands alone; the others run on into what follows.
  CONFIRM_BEFORE:
    - "Please confirm:"
    - "Let me confirm:"
    - "Just to confirm,"
    - "To confirm,"
    - {text: So, weight: 0.5}
  CONFIRM_BEFORE_ONE_SENTENCE: [Please confirm that]
  CONFIRM_BEFORE_FRAGMENT: ["Please confirm:", "Let me confirm:", "Just to confirm:"]
  CONFIRM_INTRODUCTION:
    - "Please confirm the following details:"
    - "Please confirm the following:"
    - Let me check the details.
    - Here's what I have.
  CONFIRM_QUESTION: [Is that correct?, Is that right?, Is this correct?, Did I get that right?]

  # Other words for the designer's own. The first of each is the wording that it stands in for.
  YOU_ARE: [you are, you're]
  YOU_WILL: [you will, you'll]
  YOU_WANT: [you want, you'd like, you would like]
  YOU_WOULD_LIKE: [you would like, you'd like]
  IT_IS: [it is, it's]
  DO_YOU_WANT: [do you want, would you like]
  ARE_YOU: [are you, {text: will you be, weight: 0.5}]
  WHAT_IS: [what is, what's]
  WHAT_DAY: [what day, which day, what date]
  WHAT_DATE: [what date, which date]
  WHAT_TIME: [what time, {text: at what time, weight: 0.3}]
  WHAT_KIND: [what kind of, what type of]
  WHAT_TYPE: [what type of, what kind of]
  A_OR_THE: [a, the, your]
  AN_OR_THE: [an, the, your]
  WHICH: [which, {text: what, weight: 0.7}]

covering_verbs:
  - verb: travel
    covers:
      leave from {place}: from
      leave {place}: from
      depart from {place}: from
      go to {place}: to
      head to {place}: to
      leave on {date}: "on"
      depart on {date}: "on"
      go on {date}: "on"
      leave at {time}: at
      depart at {time}: at
  - verb: leave
    covers:
      go to {place}: for
      head to {place}: for
      travel to {place}: for
      fly to {place}: for
      travel from {place}: from
      fly from {place}: from
      depart from {place}: from
      travel on {date}: "on"
      fly on {date}: "on"
      depart on {date}: "on"
      depart at {time}: at
  - verb: get
    covers:
      go to {place}: to
      head to {place}: to
      travel to {place}: to
      fly to {place}: to
      arrive at {time}: at
      arrive by {time}: by
      arrive on {date}: "on"

covering_subjects:
  - {subject: we, covers: [you, I]}
  - {subject: we, covers: [you, we]}
  - {subject: they, covers: [he, she]}
