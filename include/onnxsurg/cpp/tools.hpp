/* The tools that make new models, compare, run or describe them. */
#ifndef ONNXSURG_CPP_TOOLS_HPP
#define ONNXSURG_CPP_TOOLS_HPP

#include <onnxsurg/cpp/model.hpp>

namespace onnxsurg
{

/* Items whose strings live as long as the list does. */
template <class Item> class Listing : public std::vector<Item>
{
  public:
    template <class Native>
    Listing(const std::shared_ptr<Native> &list, const Item *(*item_at)(const Native *, size_t))
        : std::vector<Item>(detail::items_of<Native>(item_at, list.get())), list_(list)
    {
    }

  private:
    std::shared_ptr<void> list_;
};

inline Listing<onnxsurg_target_info> targets(const onnxsurg_targets_options *chosen = nullptr)
{
    return {detail::owned(onnxsurg_targets_free, onnxsurg_targets_list, chosen),
            onnxsurg_targets_at};
}

inline Listing<onnxsurg_difference> diff(const Model &first, const Model &second,
                                         const onnxsurg_diff_options *chosen = nullptr)
{
    return {
        detail::owned(onnxsurg_differences_free, onnxsurg_diff, first.get(), second.get(), chosen),
        onnxsurg_differences_at};
}

inline std::shared_ptr<const onnxsurg_summary> info(const Model &model,
                                                    const onnxsurg_info_options *chosen = nullptr)
{
    return detail::owned(onnxsurg_summary_free, onnxsurg_info, model.get(), chosen);
}

inline std::string print(const Model &model, const onnxsurg_print_options *chosen = nullptr)
{
    return detail::bytes_of(onnxsurg_print, model.get(), chosen);
}

using Explanation = std::shared_ptr<const onnxsurg_explanation>;

/* `model` may be NULL. */
inline Explanation explain(const std::string &log, const Model *model = nullptr,
                           const onnxsurg_explain_options *chosen = nullptr)
{
    return detail::owned(onnxsurg_explanation_free, onnxsurg_explain,
                         model ? model->get() : nullptr, log.data(), log.size(), chosen);
}

inline Explanation explain_file(const std::string &path, const Model *model = nullptr,
                                const onnxsurg_explain_options *chosen = nullptr)
{
    return detail::owned(onnxsurg_explanation_free, onnxsurg_explain_file,
                         model ? model->get() : nullptr, path.c_str(), chosen);
}

inline Report report_of(const Explanation &explanation)
{
    return Report(std::shared_ptr<const onnxsurg_report>(explanation, explanation->report));
}

inline Model extract(const Model &model, const onnxsurg_extract_options &chosen)
{
    return model.derived(
        detail::result_of<onnxsurg_model *>(onnxsurg_extract, model.get(), &chosen));
}

/* An empty list stands for the model's own inputs or outputs. */
inline Model extract(const Model &model, const std::vector<Tensor> &inputs,
                     const std::vector<Tensor> &outputs)
{
    auto starts = detail::handles_of(inputs);
    auto ends = detail::handles_of(outputs);
    auto chosen = options<onnxsurg_extract_options>();
    chosen.inputs = starts.data();
    chosen.input_count = starts.size();
    chosen.outputs = ends.data();
    chosen.output_count = ends.size();
    return extract(model, chosen);
}

/* A stage that would have no nodes is false. */
struct Stages {
    Model before;
    Model middle;
    Model after;
};

inline Stages split(const Model &model, const std::vector<Node> &at)
{
    auto handles = detail::handles_of(at);
    auto made = options<onnxsurg_stages>();
    onnxsurg_status status = onnxsurg_split(model.get(), handles.data(), handles.size(), &made);
    Stages stages{model.derived(made.before), model.derived(made.middle),
                  model.derived(made.after)};
    require(status);
    return stages;
}

struct Merged {
    Model model;
    Report report;
};

inline Merged merge(const Model &first, const Model &second,
                    const onnxsurg_merge_options *chosen = nullptr)
{
    onnxsurg_model *model = nullptr;
    onnxsurg_report *report = nullptr;
    onnxsurg_status status = onnxsurg_merge(first.get(), second.get(), chosen, &model, &report);
    Merged merged{first.derived(model), Report(report)};
    require(status);
    return merged;
}

/* Data by name: the inputs or the outputs of a run. */
class Arrays
{
  public:
    /* An empty one. The model only lends its allocator. */
    explicit Arrays(const Model &model)
        : arrays_(detail::owned(onnxsurg_arrays_free, onnxsurg_arrays_new, model.get()))
    {
    }
    explicit Arrays(std::shared_ptr<onnxsurg_arrays> arrays) : arrays_(std::move(arrays))
    {
    }

    onnxsurg_arrays *get() const noexcept
    {
        return arrays_.get();
    }
    void set(const std::string &name, const Data &data) const
    {
        require(onnxsurg_arrays_set(get(), name.c_str(), data.get()));
    }
    void load(const std::string &path, const char *name = nullptr) const
    {
        require(onnxsurg_arrays_load(get(), path.c_str(), name));
    }
    void save(const std::string &path) const
    {
        require(onnxsurg_arrays_save(get(), path.c_str()));
    }

    std::map<std::string, Data> items() const
    {
        std::map<std::string, Data> all;
        for (size_t i = 0; i < onnxsurg_arrays_count(get()); i++) {
            all[onnxsurg_arrays_name(get(), i)] =
                Data(onnxsurg_data_retain(onnxsurg_arrays_data(get(), i)));
        }
        return all;
    }

  private:
    std::shared_ptr<onnxsurg_arrays> arrays_;
};

inline Arrays make_inputs(const Model &model, const onnxsurg_input_options *chosen = nullptr)
{
    Arrays inputs(model);
    require(onnxsurg_make_inputs(model.get(), chosen, inputs.get()));
    return inputs;
}

inline Arrays run(const Model &model, const Arrays &inputs,
                  const onnxsurg_run_options *chosen = nullptr)
{
    return Arrays(
        detail::owned(onnxsurg_arrays_free, onnxsurg_run, model.get(), inputs.get(), chosen));
}

inline std::shared_ptr<const onnxsurg_verification>
verify(const Model &original, const Model &changed, const onnxsurg_verify_options *chosen = nullptr)
{
    return detail::owned(onnxsurg_verification_free, onnxsurg_verify, original.get(), changed.get(),
                         chosen);
}

/* Gets a candidate and its inputs, both lent for the call. */
using ReductionTest = std::function<onnxsurg_outcome(const Model &, const Arrays &)>;

/* `details` points to the same model and inputs, which the other two own. */
struct Reduction {
    Model model;
    Arrays inputs;
    onnxsurg_reduction details;
};

inline Reduction reduce(const Model &model, ReductionTest test,
                        const onnxsurg_reduce_options *chosen = nullptr)
{
    onnxsurg_test_fn call = [](void *user, onnxsurg_model *candidate, const onnxsurg_arrays *inputs,
                               onnxsurg_outcome *outcome) {
        return detail::guarded(ONNXSURG_ERROR_CANCELLED, [&] {
            std::shared_ptr<onnxsurg_arrays> lent(detail::ModelPointer(),
                                                  const_cast<onnxsurg_arrays *>(inputs));
            *outcome = (*static_cast<ReductionTest *>(user))(Model::lent(candidate), Arrays(lent));
            return ONNXSURG_OK;
        });
    };
    auto made = options<onnxsurg_reduction>();
    onnxsurg_status status = onnxsurg_reduce(model.get(), call, &test, chosen, &made);
    Reduction reduction{model.derived(made.model),
                        Arrays(std::shared_ptr<onnxsurg_arrays>(made.inputs, onnxsurg_arrays_free)),
                        made};
    require(status);
    return reduction;
}

} // namespace onnxsurg

#endif
