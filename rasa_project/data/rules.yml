version: "3.1"

# While travel_form is active, Rasa goes back to it after each of the one-step rules.
rules:
  - rule: Collect or change the trip
    steps:
      - or: [{intent: book_train}, {intent: inform}]
      - action: travel_form
      - active_loop: travel_form

  - rule: Confirm the trip
    condition:
      - active_loop: travel_form
    steps:
      - action: travel_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_confirm_trip

  - rule: Search once it is confirmed
    steps: [{intent: affirm}, {action: action_search_trains}]

  - rule: Ask what is wrong
    steps: [{intent: deny}, {action: utter_what_to_change}]

  - rule: Book the chosen train
    steps: [{intent: pick}, {action: action_book_train}]

  - rule: Cancel
    steps: [{intent: cancel}, {action: action_cancel_trip}]

  - rule: Take praise
    steps: [{intent: feedback_positive}, {action: utter_feedback_positive}]

  - rule: Take a complaint
    steps: [{intent: feedback_negative}, {action: utter_feedback_negative}]

  - rule: Report a chat widget's thumb
    steps:
      - or: [{intent: thumbs_up}, {intent: thumbs_down}]
      - action: action_report_thumb

  - rule: Greet
    steps: [{intent: greet}, {action: utter_greet}]

  - rule: Take thanks
    steps: [{intent: thank}, {action: utter_welcome}]

  - rule: Say goodbye
    steps: [{intent: goodbye}, {action: utter_goodbye}]

  - rule: Admit to not understanding
    steps: [{intent: nlu_fallback}, {action: utter_default}]
