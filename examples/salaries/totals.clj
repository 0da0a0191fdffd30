;; Runs at each owner. Only its value comes back.
(let [teams (q '[:find ?team (count ?p) (sum ?pay)
                 :where [?p :person/pay ?pay] [?p :person/team ?team]])]
  [(reduce + (map (fn [[team people pay]] people) teams))
   (reduce + (map (fn [[team people pay]] pay) teams))])
