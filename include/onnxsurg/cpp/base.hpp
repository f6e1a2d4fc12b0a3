/* Errors, options, and what the classes of the C++ API have in common. */
#ifndef ONNXSURG_CPP_BASE_HPP
#define ONNXSURG_CPP_BASE_HPP

#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <onnxsurg/onnxsurg.h>

namespace onnxsurg
{

/* what() is the library's message. */
class Error : public std::runtime_error
{
  public:
    explicit Error(onnxsurg_status status)
        : std::runtime_error(onnxsurg_last_error()), status_(status)
    {
    }

    onnxsurg_status status() const noexcept
    {
        return status_;
    }

  private:
    onnxsurg_status status_;
};

namespace detail
{

/* What a callback threw. It waits here while the library unwinds. */
inline std::exception_ptr &pending_exception()
{
    static thread_local std::exception_ptr pending;
    return pending;
}

/* Runs the body of a callback. It gives `failed` now and from then on if it throws. */
template <class Result, class Body> Result guarded(Result failed, Body body) noexcept
{
    if (pending_exception()) {
        return failed;
    }
    try {
        return body();
    } catch (...) {
        pending_exception() = std::current_exception();
        return failed;
    }
}

} // namespace detail

/* Throws what a callback threw during the call, or else an Error if the call failed. */
inline void require(onnxsurg_status status)
{
    std::exception_ptr thrown;
    std::swap(thrown, detail::pending_exception());
    if (thrown) {
        std::rethrow_exception(thrown);
    }
    if (status != ONNXSURG_OK) {
        throw Error(status);
    }
}

/* The defaults of a C struct of options: `auto chosen = options<onnxsurg_fix_options>();`. */
template <class Options> Options options() noexcept
{
    Options defaults{};
    defaults.size = sizeof defaults;
    return defaults;
}

inline std::string version()
{
    return onnxsurg_version();
}

namespace detail
{

using ModelPointer = std::shared_ptr<onnxsurg_model>;

/* For a callback, during which the model is alive anyway. */
inline ModelPointer borrowed(onnxsurg_model *model)
{
    return ModelPointer(ModelPointer(), model);
}

/* Calls a function whose last argument takes its result. */
template <class Result, class Function, class... Arguments>
Result result_of(Function function, Arguments... arguments)
{
    Result result{};
    require(function(arguments..., &result));
    return result;
}

/* The same for a result that `release` frees. */
template <class Object, class Function, class... Arguments>
std::shared_ptr<Object> owned(void (*release)(Object *), Function function, Arguments... arguments)
{
    Object *object = nullptr;
    onnxsurg_status status = function(arguments..., &object);
    std::shared_ptr<Object> result(object, release);
    require(status);
    return result;
}

/* The same for a buffer. */
template <class Function, class... Arguments>
std::string bytes_of(Function function, Arguments... arguments)
{
    auto buffer = owned(onnxsurg_buffer_free, function, arguments...);
    return std::string(onnxsurg_buffer_data(buffer.get()), onnxsurg_buffer_size(buffer.get()));
}

inline std::string text_of(const char *text)
{
    return text ? text : "";
}

inline std::string text_of(onnxsurg_bytes bytes)
{
    return std::string(bytes.data, bytes.size);
}

/* Copies the items of a list whose `at` gives NULL past the last. */
template <class List, class Item>
std::vector<Item> items_of(const Item *(*at)(const List *, size_t), const List *list)
{
    std::vector<Item> items;
    while (const Item *item = at(list, items.size())) {
        items.push_back(*item);
    }
    return items;
}

template <class Item>
auto handles_of(const std::vector<Item> &items) -> std::vector<decltype(items[0].handle())>
{
    std::vector<decltype(items[0].handle())> handles;
    for (const Item &item : items) {
        handles.push_back(item.handle());
    }
    return handles;
}

/* Has a doc string and metadata. */
class Annotated
{
  public:
    std::string doc() const
    {
        return result_of<const char *>(onnxsurg_metadata_doc, model_.get(), id_);
    }
    void set_doc(const std::string &text) const
    {
        require(onnxsurg_metadata_set_doc(model_.get(), id_, text.c_str()));
    }

    std::map<std::string, std::string> metadata() const
    {
        std::map<std::string, std::string> entries;
        size_t count = result_of<size_t>(onnxsurg_metadata_count, model_.get(), id_);
        for (size_t i = 0; i < count; i++) {
            const char *key = nullptr;
            const char *value =
                result_of<const char *>(onnxsurg_metadata_entry, model_.get(), id_, i, &key);
            entries[text_of(key)] = text_of(value);
        }
        return entries;
    }

    /* NULL removes the entry. */
    void set_metadata(const std::string &key, const char *value) const
    {
        require(onnxsurg_metadata_set(model_.get(), id_, key.c_str(), value));
    }

    /* For making a handle from what a C function gave: `Node(model.pointer(), handle)`. */
    const ModelPointer &pointer() const noexcept
    {
        return model_;
    }

  protected:
    Annotated() = default;
    Annotated(ModelPointer model, uint64_t id) : model_(std::move(model)), id_(id)
    {
    }

    ModelPointer model_;
    uint64_t id_ = 0;
};

/* Shares in the model, so it cannot dangle. False for "none", such as an omitted input. */
template <class Native> class Handle : public Annotated
{
  public:
    Handle() = default;
    Handle(ModelPointer model, Native native) : Annotated(std::move(model), native.id)
    {
    }

    Native handle() const noexcept
    {
        return Native{id_};
    }
    operator Native() const noexcept
    {
        return handle();
    }
    explicit operator bool() const noexcept
    {
        return id_ != 0;
    }
    bool operator==(const Handle &other) const noexcept
    {
        return id_ == other.id_;
    }
    bool operator!=(const Handle &other) const noexcept
    {
        return id_ != other.id_;
    }
    bool operator<(const Handle &other) const noexcept
    {
        return id_ < other.id_;
    }

    /* False once it has been removed. */
    bool alive() const noexcept
    {
        size_t count = 0;
        return id_ != 0 && onnxsurg_metadata_count(model_.get(), id_, &count) == ONNXSURG_OK;
    }

  protected:
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const
    {
        require(function(model_.get(), handle(), arguments...));
    }

    template <class Result, class Function, class... Arguments>
    Result read(Function function, Arguments... arguments) const
    {
        return result_of<Result>(function, model_.get(), handle(), arguments...);
    }

    /* The same for a graph, node or tensor. */
    template <class Item, class Function, class... Arguments>
    Item find(Function function, Arguments... arguments) const
    {
        return Item(model_, read<decltype(Item().handle())>(function, arguments...));
    }

    /* The items of a list that is read by count and index. */
    template <class Item, class Count, class At> std::vector<Item> list(Count count, At at) const
    {
        std::vector<Item> items(read<size_t>(count));
        for (size_t i = 0; i < items.size(); i++) {
            items[i] = find<Item>(at, i);
        }
        return items;
    }

    /* The result of a function that fills an array up to its capacity, and gives the count. */
    template <class Item, class Function, class... Arguments>
    std::vector<Item> filled(Function function, Arguments... arguments) const
    {
        std::vector<Item> items(read<size_t>(function, arguments..., nullptr, size_t{0}));
        read<size_t>(function, arguments..., items.data(), items.size());
        return items;
    }

    template <class Item, class ItemNative>
    std::vector<Item> wrap(const std::vector<ItemNative> &handles) const
    {
        std::vector<Item> items;
        for (ItemNative native : handles) {
            items.emplace_back(model_, native);
        }
        return items;
    }
};

} // namespace detail

} // namespace onnxsurg

#endif
