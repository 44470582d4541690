recipe: default.v1
assistant_id: travel
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
    max_ngram: 2
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 3
    max_ngram: 4
  - name: LogisticRegressionClassifier
  - name: FallbackClassifier
    threshold: 0.35
    ambiguity_threshold: 0.0
  - name: recognizer.TripRecognizer

policies:
  - name: RulePolicy
