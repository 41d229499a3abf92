@api
Feature: Kilns

  Background:
    Given the store is empty

  Scenario: Add a kiln
    When I send POST /kilns with body:
      """json
      {
        "label": "Café"
      }
      """
    Then the status is 201
    But the label is not "Tea"

  Rule: Lookups
    Background:
      * these kilns exist:
        | label |
        | a\|b  |

    Scenario Outline: Get <id>
      When I send GET /kilns/<id>
      Then the status is <status>

      Examples:
        | id | status |
        | 1  | 200    |

      @holdout
      Examples:
        | id  | status |
        | 999 | 404    |
