import { ACTIONS, expression } from './github-actions.ts';

export const REPORTS_ARTIFACT = 'verigraph-reports';

// The token of a fork's job, and of Dependabot's, cannot write.
const MAY_COMMENT =
  "github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'";

/** The job that keeps one comment on the pull request up to date. */
export const COMMENT_JOB = `  # Only this job may write, so it checks out nothing and runs none of the pull request's code.
  # A fork's pull request gets no comment: its report is in the summary of the job above.
  comment:
    needs: verify
    if: ${expression(`!cancelled() && ${MAY_COMMENT}`)}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: ${ACTIONS.downloadArtifact}
        # With no report, the comment must still be replaced, or it would show an old verdict.
        continue-on-error: true
        with:
          name: ${REPORTS_ARTIFACT}

      - name: Update the comment
        env:
          GH_TOKEN: ${expression('github.token')}
          NUMBER: ${expression('github.event.pull_request.number')}
          COMMIT: ${expression('github.event.pull_request.head.sha')}
          RESULT: ${expression('needs.verify.result')}
        run: |
          {
            echo '<!-- verigraph -->'
            if [ "$RESULT" != success ] && ! grep --quiet --no-messages '^## ❌' comment.md; then
              printf '## ❌ verigraph: the job failed\\n\\nIts log says why.\\n\\n'
            fi
            if [ -f comment.md ]; then cat comment.md; fi
            printf '\\n[The whole report](%s) for %s\\n' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID" "$COMMIT"
          } > body.md
          issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- verigraph -->"))) | .id'
          gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" > ids
          if [ -s ids ]; then
            gh api --silent --method PATCH "$issues/comments/$(head -n 1 ids)" --field body=@body.md
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@body.md
          fi
`;
