MESSAGES = {"inferred": "推断：{text}", "title": "{kind}（{cause}）"}
