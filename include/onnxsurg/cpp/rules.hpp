/* Finding patterns, and rewriting with rules, callbacks and passes. */
#ifndef ONNXSURG_CPP_RULES_HPP
#define ONNXSURG_CPP_RULES_HPP

#include <algorithm>

#include <onnxsurg/cpp/model.hpp>

namespace onnxsurg
{

/* One place where a pattern matches. One that a callback gets is valid until that returns. */
class Match
{
  public:
    Match(detail::ModelPointer model, std::shared_ptr<const onnxsurg_match> match)
        : model_(std::move(model)), match_(std::move(match))
    {
    }

    const onnxsurg_match *get() const noexcept
    {
        return match_.get();
    }
    Graph graph() const
    {
        return Graph(model_, onnxsurg_match_graph(get()));
    }

    /* The node that makes the tensor of that name; by default the pattern's last. */
    Node node(const char *name = nullptr) const
    {
        return Node(model_, detail::result_of<onnxsurg_node>(onnxsurg_match_node, get(), name));
    }

    std::vector<Node> nodes() const
    {
        const onnxsurg_node *handles = nullptr;
        size_t size = detail::result_of<size_t>(onnxsurg_match_nodes, get(), &handles);
        std::vector<Node> all;
        for (size_t i = 0; i < size; i++) {
            all.emplace_back(model_, handles[i]);
        }
        return all;
    }

    std::vector<std::string> names() const
    {
        std::vector<std::string> all;
        while (const char *name = onnxsurg_match_name(get(), all.size())) {
            all.emplace_back(name);
        }
        return all;
    }

    /* How many items the name stands for: 0 for `none`, the length of a list, else 1. */
    size_t count(const char *name) const
    {
        return detail::result_of<size_t>(onnxsurg_match_item_count, get(), name);
    }
    Tensor operator[](const char *name) const
    {
        return tensor(name);
    }
    Tensor tensor(const char *name, size_t index = 0) const
    {
        return Tensor(
            model_, detail::result_of<onnxsurg_tensor>(onnxsurg_match_tensor, get(), name, index));
    }
    int64_t integer(const char *name, size_t index = 0) const
    {
        return detail::result_of<int64_t>(onnxsurg_match_int, get(), name, index);
    }
    double real(const char *name, size_t index = 0) const
    {
        return detail::result_of<double>(onnxsurg_match_real, get(), name, index);
    }
    std::string string(const char *name, size_t index = 0) const
    {
        return detail::text_of(
            detail::result_of<onnxsurg_bytes>(onnxsurg_match_string, get(), name, index));
    }

    /* In a replacement: for a matched output other than the one whose replacement it returns. */
    void replace(const Tensor &original, const Tensor &replacement) const
    {
        require(onnxsurg_match_replace(const_cast<onnxsurg_match *>(get()), original.handle(),
                                       replacement.handle()));
    }

    /*
     * For a match from find(): makes it one node, which reads the pattern's inputs in the order of
     * their names. The result is false if a match that overlaps this one was fused first.
     */
    Node fuse(const std::string &op, const char *domain = nullptr, bool as_function = false) const
    {
        auto members = nodes();
        if (!std::all_of(members.begin(), members.end(), std::mem_fn(&Node::alive))) {
            return Node();
        }
        auto inputs = named_inputs(members);
        auto chosen = options<onnxsurg_fuse_options>();
        chosen.domain = domain;
        chosen.inputs = inputs.data();
        chosen.input_count = inputs.size();
        chosen.as_function = as_function;
        return graph().fuse(members, op, &chosen);
    }

  private:
    std::vector<onnxsurg_tensor> named_inputs(const std::vector<Node> &members) const
    {
        std::vector<onnxsurg_tensor> inputs;
        for (const std::string &name : names()) {
            onnxsurg_tensor item{};
            for (size_t i = 0; onnxsurg_match_tensor(get(), name.c_str(), i, &item) == ONNXSURG_OK;
                 i++) {
                Node producer = Tensor(model_, item).producer();
                if (std::find(members.begin(), members.end(), producer) == members.end()) {
                    inputs.push_back(item);
                }
            }
        }
        return inputs;
    }

    detail::ModelPointer model_;
    std::shared_ptr<const onnxsurg_match> match_;
};

/* All places, in every graph, that match a pattern such as "y = Relu(Add(a, b))". */
inline std::vector<Match> find(const Model &model, const std::string &pattern)
{
    auto matches =
        detail::owned(onnxsurg_matches_free, onnxsurg_matches_find, model.get(), pattern.c_str());
    std::vector<Match> all;
    while (const onnxsurg_match *match = onnxsurg_matches_at(matches.get(), all.size())) {
        all.emplace_back(model.pointer(), std::shared_ptr<const onnxsurg_match>(matches, match));
    }
    return all;
}

/* An ordered list of named rewrites. What a callback throws ends the run, and comes out of it. */
class Rules
{
  public:
    /* Adds nodes to the match's graph, and returns their result; or Tensor() to leave the match. */
    using Replacement = std::function<Tensor(const Match &)>;
    using Condition = std::function<bool(const Match &)>;
    using Pass = std::function<void(const Model &)>;

    Rules() : rules_(detail::owned(onnxsurg_rules_free, onnxsurg_rules_new, nullptr))
    {
    }
    explicit Rules(const std::string &text) : Rules()
    {
        add_text(text);
    }

    const onnxsurg_rules *get() const noexcept
    {
        return rules_.get();
    }

    /* Their strings live as long as the list. */
    std::vector<onnxsurg_rule_info> list() const
    {
        return detail::items_of(onnxsurg_rules_at, get());
    }

    Rules &add_text(const std::string &text)
    {
        return add(onnxsurg_rules_add_text, text.c_str());
    }
    Rules &add_file(const std::string &path)
    {
        return add(onnxsurg_rules_add_file, path.c_str());
    }
    Rules &add_builtin(const char *name = nullptr)
    {
        return add(onnxsurg_rules_add_builtin, name);
    }
    Rules &add_simplify()
    {
        return add(onnxsurg_rules_add_simplify);
    }

    Rules &replace(const std::string &name, const std::string &pattern, Replacement replacement)
    {
        return add(onnxsurg_rules_add_callback, name.c_str(), pattern.c_str(), call_replacement,
                   keep(std::move(replacement)));
    }
    Rules &set_condition(const std::string &name, Condition condition)
    {
        return add(onnxsurg_rules_set_condition, name.c_str(), call_condition,
                   keep(std::move(condition)));
    }
    Rules &add_pass(const std::string &name, Pass pass)
    {
        return add(onnxsurg_rules_add_pass, name.c_str(), call_pass, keep(std::move(pass)));
    }

    Report apply(const Model &model, const onnxsurg_rewrite_options *chosen = nullptr) const
    {
        return Report(
            detail::owned(onnxsurg_report_free, onnxsurg_rewrite, model.get(), get(), chosen));
    }

    Report why_not(const Node &node, const onnxsurg_rewrite_options *chosen = nullptr) const
    {
        return Report(detail::owned(onnxsurg_report_free, onnxsurg_why_not, node.pointer().get(),
                                    node.handle(), get(), chosen));
    }

  private:
    using Callbacks = std::vector<std::shared_ptr<void>>;

    template <class Call, class... Arguments> Rules &add(Call call, Arguments... arguments)
    {
        require(call(rules_.get(), arguments...));
        return *this;
    }

    template <class Callback> void *keep(Callback callback)
    {
        callbacks_->push_back(std::make_shared<Callback>(std::move(callback)));
        return callbacks_->back().get();
    }

    static Match lent(onnxsurg_model *model, const onnxsurg_match *match)
    {
        return Match(detail::borrowed(model),
                     std::shared_ptr<const onnxsurg_match>(detail::ModelPointer(), match));
    }

    static onnxsurg_status call_replacement(void *user, onnxsurg_model *model,
                                            onnxsurg_match *native)
    {
        return detail::guarded(ONNXSURG_ERROR_CANCELLED, [&] {
            Match match = lent(model, native);
            if (Tensor result = (*static_cast<Replacement *>(user))(match)) {
                match.replace(match.node().output(), result);
            }
            return ONNXSURG_OK;
        });
    }

    static bool call_condition(void *user, onnxsurg_model *model, const onnxsurg_match *match)
    {
        return detail::guarded(
            false, [&] { return (*static_cast<Condition *>(user))(lent(model, match)); });
    }

    static onnxsurg_status call_pass(void *user, onnxsurg_model *model)
    {
        return detail::guarded(ONNXSURG_ERROR_CANCELLED, [&] {
            (*static_cast<Pass *>(user))(Model::lent(model));
            return ONNXSURG_OK;
        });
    }

    std::shared_ptr<onnxsurg_rules> rules_;
    std::shared_ptr<Callbacks> callbacks_ = std::make_shared<Callbacks>();
};

} // namespace onnxsurg

#endif
