openapi: 3.1.0
info: {title: Lending desk, version: "1"}
paths:
  /loans:
    get:
      operationId: listLoans
      summary: List a member's loans
      parameters:
        - {name: member, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: The loans
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Loan"}}
  /loans/{loan_id}/renewals:
    parameters:
      - {name: loan_id, in: path, required: true, schema: {type: integer}}
    post:
      operationId: renewLoan
      summary: Renew a loan
      responses:
        "200":
          description: The loan, with its new due date
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Loan"}
  /branches:
    get:
      operationId: listBranches
      summary: List the library's branches
      responses:
        "200":
          description: Their names
          content:
            application/json:
              schema: {type: array, items: {type: string}}
components:
  schemas:
    Loan:
      type: object
      required: [loan_id, member, title, due_on, renewals]
      properties:
        loan_id: {type: integer}
        member: {type: string}
        title: {type: string}
        due_on: {type: string, format: date}
        renewals: {type: integer}
